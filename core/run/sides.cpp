#include "core/run/sides.h"

#include <algorithm>
#include <array>

#include "core/base/errors.h"

namespace escm {

std::vector<Options> optionsOfSides(const Options& options, const std::optional<std::string>& versus) {
  if (!versus) return {options};
  std::vector<Options> sides{options, options};
  sides.back().method = versus;
  const OptionSpec& model = optionNamed("model");
  const bool toSecond =
      options.method && !optionAffects(model, *options.method) && optionAffects(model, *versus);
  (toSecond ? sides.front() : sides.back()).model.reset();
  return sides;
}

void requireModelUsable(const Options& options) {
  if (options.model && options.method && !optionAffects(optionNamed("model"), *options.method))
    throw UsageError("--model holds a network for lstm-escm, not for {}.", *options.method);
}

bool settledByModel(const OptionSpec& option) {
  constexpr std::array<std::string_view, 6> kSettled{"preset", "lambda", "hidden",
                                                     "epochs", "rate",   "subsequence"};
  return std::ranges::count(kSettled, option.name) > 0;
}

bool optionMatters(const OptionSpec& option, const Options& options) {
  const std::string method = options.method.value_or("");
  const bool appliesModel = options.model && optionAffects(optionNamed("model"), method);
  return optionAffects(option, method) && !(appliesModel && settledByModel(option));
}

Options effectiveOptions(Options options) {
  for (const OptionSpec& option : optionTable()) {
    if (option.group != OptionGroup::Data && !optionMatters(option, options)) option.set(options, "");
  }
  return options;
}

}  // namespace escm

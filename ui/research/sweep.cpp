#include "ui/research/sweep.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "core/run/sides.h"

namespace escm::ui {

std::vector<const OptionSpec*> sweptOptions(const Dataset& dataset, const Options& settings) {
  std::vector<const OptionSpec*> options;
  for (const char* name : {"lambda", "hidden", "window", "clusters", "epochs", "aols-l", "seed"}) {
    const OptionSpec& option = optionNamed(name);
    if (!core::optionMatters(option, settings, dataset)) continue;
    // Without true labels, the first question is how many clusters there are.
    options.insert(option.name == "clusters" && dataset.truth.empty() ? options.begin() : options.end(),
                   &option);
  }
  return options;
}

std::string suggestedValues(const OptionSpec& option, const Dataset& dataset, const Options& used) {
  std::vector<double> values;
  const auto around = [&](double centre, std::initializer_list<double> factors, double most) {
    for (const double factor : factors) {
      const double value = option.type == OptionType::Real ? centre * factor : std::round(centre * factor);
      if (value >= option.minimum && value <= most && std::ranges::count(values, value) == 0)
        values.push_back(value);
    }
  };
  if (option.name == "lambda") {
    around(used.lambda.value_or(0) > 0 ? used.lambda.value_or(0) : 0.1, {0, 0.01, 0.1, 1, 10, 100},
           option.maximum);
  } else if (option.name == "hidden") {
    around(used.hidden.value_or(16), {0.25, 0.5, 1, 2, 4}, option.maximum);
  } else if (option.name == "epochs") {
    around(std::max(used.epochs.value_or(0), 8), {0, 0.25, 0.5, 1, 2}, option.maximum);
  } else if (option.name == "window") {
    around(used.window.value_or(6), {0.25, 0.5, 0.75, 1, 1.5, 2}, dataset.stepCount());
    if (core::kindOf(dataset).moves) std::erase(values, 1);
  } else if (option.name == "clusters" && used.clusters.value_or(0) > 8) {
    around(used.clusters.value_or(0), {0.5, 0.75, 1, 1.25, 1.5}, option.maximum);
  } else if (option.name == "clusters") {
    values = {2, 3, 4, 5, 6, 7, 8};
  } else {
    values = {1, 2, 3, 4, 5};
  }
  return fmt::format("{:g}", fmt::join(values, ", "));
}

}  // namespace escm::ui

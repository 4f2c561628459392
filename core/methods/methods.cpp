#include <fmt/format.h>
#include <algorithm>

#include "core/methods/method.h"

namespace escm::core {

std::vector<const Method*>& methods() {
  static std::vector all{&kLstmEscm, &kCesm, &kAffect, &kStatic, &kKmeans, &kGmm, &kIsasp, &kIsa};
  return all;
}

bool Method::takes(const OptionSpec& option) const {
  return isListed(option, "method preset seed threads") || isListed(option, options);
}

const Method& methodNamed(std::string_view name) {
  const auto method = std::ranges::find(methods(), name, &Method::name);
  if (method == methods().end())
    throw UsageError(AtFault{"method"}, "--method takes one of {}, not '{}'.", methodNames(), name);
  return **method;
}

const Method& methodOf(const Options& options) {
  return methodNamed(options.method.value_or(""));
}

std::string methodNames() {
  std::vector<std::string_view> names(methods().size());
  std::ranges::transform(methods(), names.begin(), &Method::name);
  return fmt::format("{}", fmt::join(names, ", "));
}

std::string methodTitle(const Options& options) {
  const Method& method = methodOf(options);
  // Saved classes leave such a method nothing to do.
  const bool saved = options.selection.classFile.has_value();
  if (saved && !method.cutsGraph) return "Saved classes";
  return (method.variant ? method.variant(options) : std::string(method.title)) +
         (options.preset == Preset::Paper ? " (paper)" : "") + (options.model ? ", saved network" : "") +
         (saved ? ", saved classes" : "");
}

}  // namespace escm::core

#include "core/io/json_parts.h"

#include "core/data/option_table.h"
#include "core/kinds/kind.h"

namespace escm::io {

Json optionsJson(const Options& options) {
  Json json = Json::object();
  for (const OptionSpec& option : optionTable()) {
    const std::string text = option.get(options);
    if (text.empty()) continue;
    const bool numeric = option.type == OptionType::Integer || option.type == OptionType::Real;
    json[std::string(option.name)] = numeric && Json::accept(text) ? Json::parse(text) : Json(text);
  }
  return json;
}

Json datasetJson(const Dataset& dataset) {
  return {{"name", dataset.name},
          {"inputs", dataset.inputs},
          {"kind", core::kindOf(dataset).name},
          {"points", dataset.pointCount()},
          {"steps", dataset.stepCount()},
          {"true_classes", trueClassCount(dataset)},
          {"simulated", dataset.simulated},
          {"credit", dataset.credit},
          {"notes", dataset.notes}};
}

Json stepsJson(const Dataset& dataset, StepRange steps) {
  return {{"name", core::describeSteps(dataset, steps)},
          {"first_step", steps.first + 1},
          {"last_step", steps.end()}};
}

std::string jsonText(const Json& json) {
  return json.dump(2, ' ', false, Json::error_handler_t::replace) + '\n';
}

}  // namespace escm::io

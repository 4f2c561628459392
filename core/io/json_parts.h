#pragma once

#include <nlohmann/json.hpp>

#include "core/data/result.h"

namespace escm::io {

/// What the JSON of a result and of `escm info` have in common.
using Json = nlohmann::ordered_json;

/// Every option that is set, by its flag's name.
Json optionsJson(const Options& options);
Json datasetJson(const Dataset& dataset);
Json stepsJson(const Dataset& dataset, StepRange steps);

/// Indented, and ending in a newline.
std::string jsonText(const Json& json);

}  // namespace escm::io

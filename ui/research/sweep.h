#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/data/dataset.h"
#include "core/data/option_table.h"

namespace escm::ui {

/// The options worth sweeping for this data and these settings.
std::vector<const OptionSpec*> sweptOptions(const Dataset& dataset, const Options& settings);

/// A first range to try, as "2, 3, 4", around what a run used.
std::string suggestedValues(const OptionSpec& option, const Dataset& dataset, const Options& used);

}  // namespace escm::ui

#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/data/option_table.h"

// Which of the options that a user gave reach each method. The window and the command line share this.
namespace escm {

/// The options of the first method, and of the second if there is one. A saved network goes to the first that
/// is LSTM-ESCM, so that it can be compared with one that trains.
std::vector<Options> optionsOfSides(const Options& options, const std::optional<std::string>& versus);

/// Throws UsageError if the options give a saved network to a method that has none.
void requireModelUsable(const Options& options);

/// Whether a saved network settles the option, which then has no effect.
bool settledByModel(const OptionSpec& option);

/// Whether a method's option has any effect beside these others.
bool optionMatters(const OptionSpec& option, const Options& options);

/// The options less those that have no effect.
Options effectiveOptions(Options options);

}  // namespace escm

#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/kinds/kind.h"

// Two methods side by side: which options reach each, and how their clusters are numbered alike.
// The window and the command line share this.
namespace escm::core {

/// The options of the first method, and of the second if there is one. A saved network goes to the first that
/// is LSTM-ESCM, so that it can be compared with one that trains.
std::vector<Options> optionsOfSides(const Options& options, const std::optional<std::string>& versus);

/// The same with the kind's own methods where none is named.
std::vector<Options> optionsOfBothSides(const Kind& kind, Options options,
                                        const std::optional<std::string>& versus);

/// Renumbers a result, in one way for all its snapshots, to agree best with another on the same data. Classes
/// that have a natural order are left alone.
void matchResult(Result& result, const Result& reference);

/// Throws UsageError if the options give a saved network to a method that has none.
void requireModelUsable(const Options& options);

/// Whether a saved network settles the option, which then has no effect.
bool settledByModel(const OptionSpec& option);

/// Whether a method's option has any effect beside these others, which must name the method.
bool optionMatters(const OptionSpec& option, const Options& options);

/// The same for any option, on this data.
bool optionMatters(const OptionSpec& option, const Options& options, const Dataset& dataset);

/// The options less those that have no effect.
Options effectiveOptions(Options options);

}  // namespace escm::core

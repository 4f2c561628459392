#pragma once

#include <optional>

#include "core/data/dataset.h"

// A value is far if a gap parts it from the other points' values at its step, and their tail does not lead
// one to expect such a gap. It is wild if nothing bears it out. Its point then counts as unseen at that step.
namespace escm::core {

/// For readers: takes out what one step alone shows to be wild, such as a fill value, and adds a note.
void dropAbsurdValues(Dataset& dataset);

/// For runs: a copy that also lacks the far values that do not last, with a note; empty if there are none.
/// Each step is judged by those before it and by the first `knownSteps`.
std::optional<Dataset> withoutWildValues(const Dataset& dataset, int knownSteps,
                                         std::vector<std::string>& notes);

}  // namespace escm::core

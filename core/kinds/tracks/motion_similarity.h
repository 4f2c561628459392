#pragma once

#include "core/features/problem.h"
#include "core/features/windows.h"

namespace escm::core {

/// For the methods that have no link network: fills in a snapshot's neighbours and background (not yet
/// scaled) with the correlation of its tracks' features, times their agreement in ballots. `stream` draws the
/// ballots.
void addMotionSimilarity(Snapshot& snapshot, const Window& window, int stream, const Monitor& monitor);

}  // namespace escm::core

#pragma once

#include "core/features/problem.h"
#include "core/features/windows.h"

namespace escm::core {

/// Fills in a snapshot's neighbours and background (not yet scaled) from how alike its tracks move.
///
/// Two cues are multiplied. One is the correlation of the tracks' subspace features. The other is the ordered
/// residual kernel (Chin, Wang and Suter 2009): small groups of correlated tracks propose rigid motions
/// between two frames, each track prefers those that explain it best, and tracks are alike if they prefer the
/// same ones. It needs no noise level and no complete tracks, and its local motions hold under perspective.
///
/// `window` holds positions of about unit size. `stream` chooses the random groups.
void addMotionSimilarity(Snapshot& snapshot, const Window& window, int stream, const Monitor& monitor);

}  // namespace escm::core

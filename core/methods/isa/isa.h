#pragma once

#include "core/methods/method.h"

namespace escm {

/// Learns patch filters by independent subspace analysis, and clusters the pictures by their outputs.
Solution solveIsa(const Task& task);

/// The same, but the outputs must also keep the self-expression that SSC finds among the raw pixels.
Solution solveIsasp(const Task& task);

}  // namespace escm

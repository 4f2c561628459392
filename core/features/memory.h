#pragma once

#include "core/data/monitor.h"
#include "core/features/problem.h"

namespace escm::core {

/// Snapshot t's neighbours, with a memory that a point can leave: each pair's similarity is averaged over the
/// snapshots before `end` in which both points had the neighbours that they have now.
SparseMatrix remembered(const Problem& problem, int t, int end, const Monitor& monitor);

/// Snapshot t's plain values, each averaged over the snapshots in which its point had the same neighbours.
Matrix rememberedValues(const Problem& problem, int t, int end, const Monitor& monitor);

}  // namespace escm::core

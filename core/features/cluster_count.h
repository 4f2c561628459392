#pragma once

#include "core/data/monitor.h"
#include "core/features/problem.h"

namespace escm {

/// For each number of clusters k, at index k, how clearly the similarity of snapshot t falls into k parts,
/// judged from the snapshots before `end`.
Vector evidenceForCounts(const Problem& problem, int t, int end, const Monitor& monitor);

/// The number of clusters for each snapshot. The first `known` share one; each later one goes by itself and
/// those before it.
std::vector<int> chooseClusterCounts(const Problem& problem, int known, const Monitor& monitor);

}  // namespace escm

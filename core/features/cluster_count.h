#pragma once

#include "core/data/monitor.h"
#include "core/features/problem.h"

namespace escm::core {

/// How the gaps in a spectrum are weighed.
struct CountRule {
  /// Counts up to `usual` are always weighed, and up to `most` if the neighbours fall into that many pieces.
  int usual;
  int most;
  /// Eigenvalues of the Laplacian below this are all as good as zero.
  float floor;
  /// The evidence for k clusters is lowered by this times log k.
  float doubt;
};

/// For each number of clusters k, at index k, how clearly the similarity of snapshot t falls into k parts,
/// judged from the snapshots before `end`.
Vector evidenceForCounts(const Problem& problem, CountRule rule, int t, int end, const Monitor& monitor);

/// Whether the first snapshot, judged from the first `known`, has no narrow places at which to cut it
/// into this many clusters.
bool fillsContinuum(const Problem& problem, CountRule rule, int clusters, int known, const Monitor& monitor);

/// Gives the number of clusters for each snapshot. The first `known` share one; each later one goes by itself
/// and those before it.
using ClusterCounter = std::function<std::vector<int>(const Problem&, int known, const Monitor&)>;

ClusterCounter countingByGaps(CountRule rule);

}  // namespace escm::core

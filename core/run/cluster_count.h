#pragma once

#include "core/data/monitor.h"
#include "core/features/problem.h"

namespace escm {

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

inline constexpr CountRule kMotionCounts{8, 8, 3e-5F, 0.8F};
inline constexpr CountRule kWaterCounts{20, 20, 1e-2F, 0};
inline constexpr CountRule kTableCounts{20, 200, 1e-2F, 0};

/// For each number of clusters k, at index k, how clearly the similarity of snapshot t falls into k parts,
/// judged from the snapshots before `end`.
Vector evidenceForCounts(const Problem& problem, CountRule rule, int t, int end, const Monitor& monitor);

/// Whether a table's first snapshot, judged from the first `known`, has no narrow places at which to cut it
/// into this many clusters.
bool fillsContinuum(const Problem& problem, int clusters, int known, const Monitor& monitor);

/// The number of clusters for each snapshot. The first `known` share one; each later one goes by itself and
/// those before it.
std::vector<int> chooseClusterCounts(const Problem& problem, CountRule rule, int known,
                                     const Monitor& monitor);

}  // namespace escm

#include "core/data/result.h"

#include <algorithm>

namespace escm {

int snapshotAt(const Result& result, int step) {
  const auto holder =
      std::partition_point(result.snapshots.begin(), result.snapshots.end() - 1,
                           [step](const SnapshotResult& one) { return one.steps.end() <= step; });
  return static_cast<int>(holder - result.snapshots.begin());
}

bool hasProbabilities(const Result& result) {
  return std::ranges::any_of(
      result.snapshots, [](const SnapshotResult& snapshot) { return snapshot.probabilities.size() > 0; });
}

}  // namespace escm

#include "core/data/result.h"

#include <algorithm>

namespace escm {

int snapshotAt(const Result& result, int step) {
  const auto holder =
      std::partition_point(result.snapshots.begin(), result.snapshots.end() - 1,
                           [step](const SnapshotResult& one) { return one.steps.end() <= step; });
  return static_cast<int>(holder - result.snapshots.begin());
}

}  // namespace escm

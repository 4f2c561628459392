#include "core/base/parallel.h"
#include "core/methods/baselines.h"

namespace escm {

Solution solveKmeans(const Task& task) {
  const int count = static_cast<int>(task.problem.snapshots.size());
  Solution solution{std::vector<SnapshotSolution>(count)};
  task.monitor.report("Clustering");
  parallelFor(count, [&](int t) {
    const Snapshot& snapshot = task.problem.snapshots[t];
    solution.snapshots[t].partition =
        kmeansPartition(snapshot.plain, snapshot.clusters, task.options.seed, task.monitor.silent());
  });
  return solution;
}

}  // namespace escm

#include "core/base/parallel.h"
#include "core/methods/method.h"

namespace escm::core {
namespace {

Solution solveKmeans(const Task& task) {
  const int count = static_cast<int>(task.problem.snapshots.size());
  Solution solution{std::vector<SnapshotSolution>(count)};
  task.monitor.report("Clustering");
  parallelFor(count, [&](int t) {
    const Snapshot& snapshot = task.problem.snapshots[t];
    solution.snapshots[t].partition =
        kmeansPartition(snapshot.plain, snapshot.clusters, task.recipe.seed, task.monitor.silent());
  });
  return solution;
}

}  // namespace

const Method kKmeans{.name = "kmeans",
                     .title = "k-means",
                     .summary = "The plain yardstick: nearest centres, in each snapshot by itself.",
                     .solve = solveKmeans,
                     .options = "mode holdout",
                     .cutsGraph = false};

}  // namespace escm::core

#include "core/base/components.h"
#include "core/base/parallel.h"
#include "core/cluster/mixture.h"
#include "core/methods/method.h"

// The methods that look at values alone, and make no graph.
namespace escm::core {
namespace {

Partition mixturePartition(const Matrix& points, int clusters, int seed, const Monitor& monitor) {
  if (points.cols() == 0) return kmeansPartition(points, clusters, seed, monitor);
  const Matrix components = leadingComponents(points, kMostComponents);
  const WeightedPoints data{
      components.topRows(componentsToKeep(components.rowwise().squaredNorm().cast<double>())),
      Vector::Ones(points.cols())};
  return classify(fitMixture(data, clusters, seed, monitor), data.points);
}

/// By the recipe's classes, or else in each snapshot by itself.
template <auto kPartition>
Solution solveByValues(const Task& task) {
  const int count = static_cast<int>(task.problem.snapshots.size());
  Solution solution{std::vector<SnapshotSolution>(count)};
  task.monitor.report("Clustering");
  parallelFor(count, [&](int t) {
    const Snapshot& snapshot = task.problem.snapshots[t];
    solution.snapshots[t].partition =
        task.recipe.classes
            ? classify(*task.recipe.classes, snapshot.plain)
            : kPartition(snapshot.plain, snapshot.clusters, task.recipe.seed, task.monitor.silent());
  });
  return solution;
}

}  // namespace

const Method kKmeans{.name = "kmeans",
                     .title = "k-means",
                     .summary = "The plain yardstick: each point goes to the nearest centre.",
                     .solve = solveByValues<kmeansPartition>,
                     .options = "mode holdout",
                     .cutsGraph = false};

/// On the ocean it is the profile classification model of Maze and others (2017).
const Method kGmm{.name = "gmm",
                  .title = "Gaussian mixture",
                  .summary = "A Gaussian mixture on leading components, which gives probabilities.",
                  .solve = solveByValues<mixturePartition>,
                  .options = "mode holdout",
                  .cutsGraph = false,
                  .fitsMixture = true};

}  // namespace escm::core

#include "core/cluster/classes.h"
#include "core/cluster/spectrum.h"
#include "core/methods/method.h"

namespace escm::core {

Partition partitionOf(const Task& task, const Snapshot& snapshot, const SparseMatrix& coefficients) {
  return cutGraph(task, snapshot,
                  task.recipe.amongNeighbours
                      ? affinityAmongNeighbours(coefficients, snapshot.neighbours, snapshot.background)
                      : Affinity{symmetrised(coefficients)},
                  snapshot.plain);
}

Partition cutGraph(const Task& task, const Snapshot& snapshot, Affinity affinity, const Matrix& values) {
  const Recipe& recipe = task.recipe;
  const Monitor monitor = task.monitor.silent();
  Partition partition;
  if (recipe.classes) {
    // The link network has expressed the values already.
    const Walk walk = recipe.links ? Walk() : snapshot.walk.value_or(Walk());
    partition = classify(*recipe.classes, walked(affinity, values, walk, monitor));
    if (snapshot.size() > 0)
      partition.spectrum = leadingSpectrum(affinity, snapshot.clusters, monitor).values;
  } else if (snapshot.walk) {
    partition = filteredPartition(affinity, values, *snapshot.walk, snapshot.clusters, recipe.seed, monitor);
  } else {
    partition = spectralPartition(affinity, snapshot.clusters, recipe.seed, monitor, recipe.amongNeighbours);
  }
  // A walk follows the links alone.
  if (snapshot.walk) affinity.factor.resize(0, 0);
  return withGraph(task, std::move(partition), affinity);
}

Partition withGraph(const Task& task, Partition partition, const Affinity& affinity) {
  if (!task.keepGraph) return partition;
  partition.withinClusters = shareWithinClusters(affinity, partition.labels);
  partition.graph =
      strongestInColumns(affinity.sparse, kKeptCoefficients).triangularView<Eigen::StrictlyUpper>();
  return partition;
}

}  // namespace escm::core

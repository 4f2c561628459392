#include "core/cluster/classes.h"
#include "core/cluster/spectrum.h"
#include "core/methods/method.h"

namespace escm::core {

Partition partitionOf(const Task& task, const Snapshot& snapshot, const SparseMatrix& coefficients) {
  return partitionOf(task, snapshot, coefficients, snapshot.neighbours);
}

Partition partitionOf(const Task& task, const Snapshot& snapshot, const SparseMatrix& coefficients,
                      const SparseMatrix& neighbours) {
  const Recipe& recipe = task.recipe;
  const Monitor monitor = task.monitor.silent();
  Affinity affinity = recipe.amongNeighbours
                          ? affinityAmongNeighbours(coefficients, neighbours, snapshot.background)
                          : Affinity{symmetrised(coefficients)};
  Partition partition;
  if (recipe.classes) {
    partition =
        classify(*recipe.classes, walked(affinity, snapshot.plain, snapshot.walk.value_or(Walk()), monitor));
    if (snapshot.size() > 0)
      partition.spectrum = leadingSpectrum(affinity, snapshot.clusters, monitor).values;
  } else if (snapshot.walk) {
    partition = filteredPartition(affinity, snapshot.steady.size() > 0 ? snapshot.steady : snapshot.plain,
                                  *snapshot.walk, snapshot.clusters, recipe.seed, monitor);
  } else {
    partition = spectralPartition(affinity, snapshot.clusters, recipe.seed, monitor, recipe.amongNeighbours);
  }
  if (!task.keepGraph) return partition;
  // A walk follows the links alone.
  if (snapshot.walk) affinity.factor.resize(0, 0);
  partition.withinClusters = shareWithinClusters(affinity, partition.labels);
  partition.graph =
      strongestInColumns(affinity.sparse, kKeptCoefficients).triangularView<Eigen::StrictlyUpper>();
  return partition;
}

}  // namespace escm::core

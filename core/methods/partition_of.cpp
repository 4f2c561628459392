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
  Partition partition =
      snapshot.walk
          ? filteredPartition(affinity, snapshot.steady.size() > 0 ? snapshot.steady : snapshot.plain,
                              *snapshot.walk, snapshot.clusters, recipe.seed, monitor)
          : spectralPartition(affinity, snapshot.clusters, recipe.seed, monitor, recipe.amongNeighbours);
  if (!task.keepGraph) return partition;
  // A walk follows the links alone.
  if (snapshot.walk) affinity.factor.resize(0, 0);
  partition.withinClusters = shareWithinClusters(affinity, partition.labels);
  partition.graph =
      strongestInColumns(affinity.sparse, kKeptCoefficients).triangularView<Eigen::StrictlyUpper>();
  return partition;
}

}  // namespace escm::core

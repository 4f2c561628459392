#include <atomic>

#include "core/base/parallel.h"
#include "core/methods/baselines.h"
#include "core/methods/isa/image_graph.h"
#include "core/methods/sparse/self_expression.h"

namespace escm {

SparseMatrix staticCoefficients(const Task& task, const Snapshot& snapshot) {
  if (task.problem.image && task.options.preset == Preset::Tuned) return pixelExpression(task);
  return selfExpression(snapshot, expressionSettings(task.problem, snapshot, task.options), task.monitor);
}

Partition partitionByCoefficients(const Task& task, const Snapshot& snapshot,
                                  const SparseMatrix& coefficients) {
  return partitionOf(affinityOf(coefficients, snapshot), snapshot, task.options.seed, task.monitor.silent());
}

void partitionAll(const Task& task, Solution& solution) {
  const int count = static_cast<int>(solution.snapshots.size());
  std::atomic<int> done = 0;
  task.monitor.report("Clustering", 0, count);
  parallelFor(count, [&](int t) {
    SnapshotSolution& answer = solution.snapshots[t];
    answer.partition = partitionByCoefficients(task, task.problem.snapshots[t], answer.coefficients);
    task.monitor.report("Clustering", ++done, count);
  });
}

Solution solveStatic(const Task& task) {
  const int count = static_cast<int>(task.problem.snapshots.size());
  Solution solution{std::vector<SnapshotSolution>(count)};
  for (int t = 0; t < count; ++t) {
    task.monitor.report("Solving", t, count);
    solution.snapshots[t].coefficients = staticCoefficients(task, task.problem.snapshots[t]);
  }
  partitionAll(task, solution);
  return solution;
}

}  // namespace escm

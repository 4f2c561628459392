#include <atomic>

#include "core/base/parallel.h"
#include "core/methods/baselines.h"
#include "core/methods/sparse/self_expression.h"

namespace escm::core {
namespace {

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

std::string staticTitle(const Options& options) {
  return options.solver == Solver::Bp ? "SSC" : titleWithSolver(options);
}

}  // namespace

/// With BP it is SSC (Elhamifar and Vidal 2013).
const Method kStatic{.name = "static",
                     .title = "Static",
                     .summary = "Sparse subspace clustering of each snapshot by itself.",
                     .solve = solveStatic,
                     .options = kSolverOptions,
                     .variant = staticTitle};

std::string titleWithSolver(const Options& options) {
  const std::string_view title = methodOf(options).title;
  if (options.solver == Solver::Aols) return fmt::format("{}, AOLS-{}", title, options.aolsL);
  return fmt::format("{}, {}", title, options.solver == Solver::Omp ? "OMP" : "BP");
}

SparseMatrix staticCoefficients(const Task& task, const Snapshot& snapshot) {
  if (task.recipe.expression) return task.recipe.expression(task);
  return selfExpression(snapshot, expressionSettings(task.recipe.solver, snapshot), task.monitor);
}

void partitionAll(const Task& task, Solution& solution) {
  const int count = static_cast<int>(solution.snapshots.size());
  std::atomic<int> done = 0;
  task.monitor.report("Clustering", 0, count);
  parallelFor(count, [&](int t) {
    SnapshotSolution& answer = solution.snapshots[t];
    answer.partition = partitionOf(task, task.problem.snapshots[t], answer.coefficients);
    task.monitor.report("Clustering", ++done, count);
  });
}

}  // namespace escm::core

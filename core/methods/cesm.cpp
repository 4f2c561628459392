#include <algorithm>

#include "core/methods/baselines.h"
#include "core/methods/sparse/history.h"
#include "core/methods/sparse/self_expression.h"

namespace escm::core {
namespace {

constexpr float kEvenAlpha = 0.5F;

/// The alpha that minimises |X - X (alpha U + (1 - alpha) C)|, given X, X U and X C.
float bestAlpha(const Matrix& points, const Matrix& fitted, const Matrix& recalled, const History& history) {
  double along = 0, length = 0;
  for (int point = 0; point < points.cols(); ++point) {
    if (!history.remembers(point)) continue;
    const auto change = fitted.col(point) - recalled.col(point);
    along += change.dot(points.col(point) - recalled.col(point));
    length += change.squaredNorm();
  }
  return length > 1e-12 ? static_cast<float>(std::clamp(along / length, 0.0, 1.0)) : kEvenAlpha;
}

SparseMatrix cesmStart(const Task& task) {
  Recipe first = task.recipe;
  first.solver.solver = first.firstSolver.value_or(first.solver.solver);
  return staticCoefficients({task.problem, first, task.monitor}, task.problem.snapshots.front());
}

/// One alternation, from the last snapshot's alpha. As in the public scripts, the innovation only picks the
/// first atoms, U is fitted to the points themselves, and the best alpha is averaged with one half.
SnapshotSolution cesmStep(const Task& task, const Snapshot& snapshot, const History& history,
                          float lastAlpha) {
  const Matrix& points = snapshot.features;
  const Matrix recalled = points * history.coefficients();
  const SparseMatrix fresh = selfExpression(snapshot, expressionSettings(task.recipe.solver, snapshot),
                                            task.monitor, points - (1 - lastAlpha) * recalled);
  const float alpha = (kEvenAlpha + bestAlpha(points, points * fresh, recalled, history)) / 2;
  return {{}, history.blendedWith(fresh, alpha), alpha};
}

Solution solveCesm(const Task& task) {
  const std::vector<Snapshot>& snapshots = task.problem.snapshots;
  const int count = static_cast<int>(snapshots.size());
  Solution solution{std::vector<SnapshotSolution>(count)};
  for (int t = 0; t < count; ++t) {
    task.monitor.report("Solving", t, count);
    if (t == 0) {
      solution.snapshots[t].coefficients = cesmStart(task);
      continue;
    }
    const SnapshotSolution& last = solution.snapshots[t - 1];
    solution.snapshots[t] =
        cesmStep(task, snapshots[t], History(last.coefficients, snapshots[t - 1], snapshots[t]),
                 static_cast<float>(last.alpha.value_or(kEvenAlpha)));
  }
  partitionAll(task, solution);
  return solution;
}

}  // namespace

/// Hashemi and Vikalo 2018: C_t = alpha U + (1 - alpha) C_(t-1), with alpha learned.
const Method kCesm{.name = "cesm",
                   .title = "CESM",
                   .summary = "Each snapshot's sparse coefficients are blended with the last one's.",
                   .solve = solveCesm,
                   .options = kSolverOptions,
                   .variant = titleWithSolver,
                   .evolves = true};

}  // namespace escm::core

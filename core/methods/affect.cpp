#include <cmath>

#include "core/methods/baselines.h"
#include "core/methods/sparse/forgetting.h"
#include "core/methods/sparse/history.h"

namespace escm::core {
namespace {

/// The forgetting factor needs clusters and the clusters need it, so the two take turns, from the last
/// snapshot's labels. |C| + |C|^T is linear in |C|, so smoothing the magnitudes smooths the affinity.
SnapshotSolution affectStep(const Task& task, const Snapshot& snapshot, const SparseMatrix& magnitudes,
                            const History& history, const Labels& lastLabels) {
  constexpr int kTurns = 3;
  constexpr double kSettled = 0.01;
  const SparseMatrix present = symmetrised(magnitudes), past = symmetrised(history.coefficients());
  SnapshotSolution answer;
  for (int turn = 0; turn < kTurns; ++turn) {
    Labels labels(snapshot.size(), kNoLabel);
    for (int point = 0; point < snapshot.size(); ++point) {
      const int former = history.formerColumn(point);
      if (former >= 0) labels[point] = turn == 0 ? lastLabels[former] : answer.partition.labels[point];
    }
    const float alpha = 1 - forgettingFactor(present, past, labels);
    if (answer.alpha && std::abs(alpha - *answer.alpha) < kSettled) break;
    answer.alpha = alpha;
    answer.coefficients = history.blendedWith(magnitudes, alpha);
    answer.partition = partitionOf(task, snapshot, answer.coefficients);
  }
  return answer;
}

Solution solveAffect(const Task& task) {
  const std::vector<Snapshot>& snapshots = task.problem.snapshots;
  const int count = static_cast<int>(snapshots.size());
  Solution solution{std::vector<SnapshotSolution>(count)};
  for (int t = 0; t < count; ++t) {
    task.monitor.report("Solving", t, count);
    const Snapshot& snapshot = snapshots[t];
    const SparseMatrix magnitudes = staticCoefficients(task, snapshot).cwiseAbs();
    if (t == 0) {
      solution.snapshots[t] = {partitionOf(task, snapshot, magnitudes), magnitudes};
      continue;
    }
    const SnapshotSolution& last = solution.snapshots[t - 1];
    solution.snapshots[t] =
        affectStep(task, snapshot, magnitudes, History(last.coefficients, snapshots[t - 1], snapshot),
                   last.partition.labels);
  }
  return solution;
}

}  // namespace

/// Xu, Kliger and Hero 2014.
const Method kAffect{.name = "affect",
                     .title = "AFFECT",
                     .summary = "Each snapshot's affinity is smoothed with an estimated forgetting factor.",
                     .solve = solveAffect,
                     .options = kSolverOptions,
                     .variant = titleWithSolver,
                     .evolves = true};

}  // namespace escm::core

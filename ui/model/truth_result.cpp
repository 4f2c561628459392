#include "ui/model/truth_result.h"

#include <algorithm>
#include <limits>

#include "core/cluster/scores.h"

namespace escm::ui {

std::vector<StepRange> snapshotStepsOf(const Result& result) {
  std::vector<StepRange> steps;
  steps.reserve(result.snapshots.size());
  for (const SnapshotResult& snapshot : result.snapshots) steps.push_back(snapshot.steps);
  return steps;
}

Result truthResult(const Dataset& dataset, const std::vector<StepRange>& snapshots) {
  Result truth;
  truth.clusters = trueClassCount(dataset);
  for (const StepRange steps : snapshots) {
    SnapshotResult& snapshot = truth.snapshots.emplace_back();
    snapshot.steps = steps;
    snapshot.labels = truthDuring(dataset, steps);
    snapshot.confidence.resize(dataset.pointCount());
    for (int point = 0; point < dataset.pointCount(); ++point) {
      int step = steps.first;
      while (step < steps.end() && !dataset.seen(step, point)) ++step;
      if (step == steps.end()) snapshot.labels[point] = kNoLabel;
      snapshot.confidence[point] =
          snapshot.labels[point] == kNoLabel ? std::numeric_limits<float>::quiet_NaN() : 1;
    }
  }
  return truth;
}

std::vector<int> clustersUnlikeTruth(const Dataset& dataset, const Result& result) {
  const int count = std::max(result.clusters, trueClassCount(dataset));
  Eigen::MatrixXi shared = Eigen::MatrixXi::Zero(count, count);
  for (const SnapshotResult& snapshot : result.snapshots) {
    const Eigen::MatrixXi now = core::contingency(snapshot.labels, truthDuring(dataset, snapshot.steps));
    shared.topLeftCorner(now.rows(), now.cols()) += now;
  }
  std::vector<int> unlike;
  for (int label = 0; label < result.clusters; ++label) {
    if (2 * shared(label, label) <= std::max(shared.row(label).sum(), shared.col(label).sum()))
      unlike.push_back(label);
  }
  return unlike;
}

}  // namespace escm::ui

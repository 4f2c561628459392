#include "ui/model/truth_result.h"

#include <limits>

namespace escm {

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

}  // namespace escm

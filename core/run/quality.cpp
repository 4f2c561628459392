#include "core/run/quality.h"

#include <cmath>

#include "core/cluster/scores.h"
#include "core/kinds/kind.h"

namespace escm::core {
namespace {

class RunningMean {
 public:
  void add(double value, double weight = 1) {
    if (std::isnan(value)) return;
    sum_ += weight * value;
    count_ += weight;
  }
  std::optional<double> value() const { return count_ > 0 ? std::optional(sum_ / count_) : std::nullopt; }

 private:
  double sum_ = 0;
  double count_ = 0;
};

/// NaN if the values do not vary.
double shareBetweenClusters(const Vector& values, const Eigen::ArrayXd& weights, const Labels& labels,
                            int clusters) {
  const auto counted = [&](int point) { return labels[point] != kNoLabel && !std::isnan(values[point]); };
  std::vector<RunningMean> centres(clusters);
  RunningMean centre;
  for (int point = 0; point < values.size(); ++point) {
    if (!counted(point)) continue;
    centres[labels[point]].add(values[point], weights[point]);
    centre.add(values[point], weights[point]);
  }
  double within = 0;
  double total = 0;
  for (int point = 0; point < values.size(); ++point) {
    if (!counted(point)) continue;
    within += weights[point] * std::pow(values[point] - centres[labels[point]].value().value_or(0), 2);
    total += weights[point] * std::pow(values[point] - centre.value().value_or(0), 2);
  }
  return total > 0 ? 1 - within / total : std::nan("");
}

}  // namespace

Quality qualityOf(const Dataset& dataset, const Result& result) {
  RunningMean explained;
  RunningMean confidence;
  RunningMean changed;
  const Eigen::ArrayXd weights = weightsOf(dataset);
  const Labels* before = nullptr;
  const bool compact =
      kindOf(dataset).hasFields && result.used.structure != Structure::Subspaces && !result.explainsNext;
  for (const SnapshotResult& snapshot : result.snapshots) {
    for (const float value : snapshot.confidence) confidence.add(value);
    for (int channel = 0; compact && channel < std::ssize(dataset.channels); ++channel) {
      explained.add(shareBetweenClusters(meanDuring(dataset, channel, snapshot.steps), weights,
                                         snapshot.labels, result.clusters));
    }
    if (const Differences moved = before ? differences(*before, snapshot.labels) : Differences();
        moved.compared > 0)
      changed.add(static_cast<double>(moved.points.size()) / moved.compared, moved.compared);
    before = &snapshot.labels;
  }
  return {result.score, explained.value(), confidence.value().value_or(0), changed.value(),
          result.explainsNext};
}

}  // namespace escm::core

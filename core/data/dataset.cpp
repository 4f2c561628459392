#include "core/data/dataset.h"

#include <algorithm>
#include <map>

namespace escm {

int trueClassCount(const Dataset& dataset) {
  int highest = kNoLabel;
  for (const Labels& labels : dataset.truth) {
    for (const int label : labels) highest = std::max(highest, label);
  }
  return highest + 1;
}

Labels truthDuring(const Dataset& dataset, StepRange range) {
  if (dataset.truth.empty()) return {};
  if (dataset.truth.size() == 1) return dataset.truth.front();
  Labels labels(dataset.pointCount(), kNoLabel);
  for (int point = 0; point < dataset.pointCount(); ++point) {
    std::map<int, int> votes;
    int most = 0;
    for (int step = range.first; step < range.end(); ++step) {
      const int label = dataset.truth[step][point];
      if (label == kNoLabel || ++votes[label] < most) continue;
      most = votes[label];
      labels[point] = label;
    }
  }
  return labels;
}

Vector meanDuring(const Dataset& dataset, int channel, StepRange range) {
  Eigen::ArrayXd sum = Eigen::ArrayXd::Zero(dataset.pointCount());
  Eigen::ArrayXd count = sum;
  for (int step = range.first; step < range.end(); ++step) {
    for (int point = 0; point < dataset.pointCount(); ++point) {
      if (!dataset.seen(step, point)) continue;
      sum[point] += dataset.steps[step](channel, point);
      ++count[point];
    }
  }
  return (sum / count).cast<float>();
}

}  // namespace escm

#pragma once

#include <optional>

#include "core/data/result.h"

namespace escm::core {

/// How many points each cluster has.
std::vector<int> clusterSizes(const Labels& labels, int clusters);

/// How many points have label i in the first labelling and j in the second; unlabelled points are left out.
Eigen::MatrixXi contingency(const Labels& first, const Labels& second);

/// Error and NMI over the points that have both labels; empty if there are none.
std::optional<Score> score(const Labels& found, const Labels& truth);

/// Among the points that have a label in both labellings.
struct Differences {
  /// Those whose labels differ, rising.
  std::vector<int> points;
  int compared = 0;
};
Differences differences(const Labels& first, const Labels& second);

}  // namespace escm::core

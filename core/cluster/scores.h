#pragma once

#include <optional>

#include "core/data/result.h"

namespace escm::core {

/// A handful of points is no cluster: any four tracks fit some rigid motion.
inline constexpr int kFewestInCluster = 5;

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

#pragma once

#include "core/data/monitor.h"

namespace escm::core {

struct KmeansFit {
  Labels labels;
  /// 1 - (distance to the point's centre) / (distance to the next nearest).
  Vector margin;
  Matrix centres;
};

/// Lloyd's algorithm on the columns, from greedy k-means++ starts; the best of ten.
KmeansFit fitKmeans(const Matrix& points, int clusters, int seed, const Monitor& monitor);

}  // namespace escm::core

#pragma once

#include <QImage>
#include <vector>

#include "core/data/result.h"
#include "ui/plot/theme.h"

namespace escm {

/// A snapshot's |C| + |C|^T with its points sorted by cluster.
struct SortedAffinity {
  /// The snapshot must outlive this.
  explicit SortedAffinity(const SnapshotResult& source);

  /// The share of all weight that joins points of one cluster.
  double shareWithinClusters() const;
  /// With a pixel for each entry, or for each block of entries if there are more than fit.
  QImage image(QSize most, const Theme& theme) const;

  const SnapshotResult& snapshot;
  /// The points that are present, in order; and each point's place in that order, or -1.
  std::vector<int> order;
  std::vector<int> places;
};

}  // namespace escm

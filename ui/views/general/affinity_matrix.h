#pragma once

#include <QImage>
#include <vector>

#include "core/data/result.h"
#include "ui/plot/theme.h"

namespace escm::ui {

/// A snapshot's graph, or its |C| + |C|^T if the graph was not kept, with the points sorted by cluster.
struct SortedAffinity {
  /// The snapshot must outlive this.
  explicit SortedAffinity(const SnapshotResult& source);

  /// With a pixel for each entry, or for each block of entries if there are more than fit.
  QImage image(QSize most, const Theme& theme) const;

  const SnapshotResult& snapshot;
  /// The points that are present, in order; and each point's place in that order, or -1.
  std::vector<int> order;
  std::vector<int> places;
};

}  // namespace escm::ui

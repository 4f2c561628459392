#pragma once

#include "core/cluster/affinity.h"
#include "core/data/monitor.h"

namespace escm {

/// Clusters of one snapshot's points; the fields are those of SnapshotResult.
struct Partition {
  Labels labels;
  Vector confidence;
  Vector spectrum;
  Matrix embedding;
};

/// k-means on the columns, from k-means++ starts; the best of ten.
Partition kmeansPartition(const Matrix& points, int clusters, int seed, const Monitor& monitor);

/// Spectral clustering (Ng, Jordan and Weiss 2002): k-means on the unit rows of the leading eigenvectors
/// of the normalised affinity.
Partition spectralPartition(const Affinity& affinity, int clusters, int seed, const Monitor& monitor);

}  // namespace escm

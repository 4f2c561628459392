#pragma once

#include "core/cluster/affinity.h"
#include "core/data/monitor.h"

namespace escm::core {

/// Clusters of one snapshot's points; the fields are those of SnapshotResult.
struct Partition {
  Labels labels;
  Vector confidence;
  Vector spectrum;
  Matrix embedding;
  Matrix probabilities{};
  std::optional<double> logLikelihood{};
  SparseMatrix graph{};
  std::optional<double> withinClusters{};
};

/// k-means on the columns, from k-means++ starts; the best of ten.
Partition kmeansPartition(const Matrix& points, int clusters, int seed, const Monitor& monitor);

/// Spectral clustering (Ng, Jordan and Weiss 2002): k-means on the unit rows of the leading eigenvectors
/// of the normalised affinity.
/// With `joinStrays`, a handful of points does not count as a cluster.
Partition spectralPartition(const Affinity& affinity, int clusters, int seed, const Monitor& monitor,
                            bool joinStrays = false);

struct Walk {
  int steps = 0;
  /// The chance of staying in place at each step.
  float staying = 0;
};

/// The leading three components.
Matrix embeddingOf(const Matrix& points);

/// Three rows that show the space in which a spectral cut is made. The eigenvectors are rows.
Matrix spectralEmbedding(const Matrix& vectors, int clusters);

/// The points' values after a random walk on the affinity's sparse part.
Matrix walked(const Affinity& affinity, Matrix values, Walk walk, const Monitor& monitor);

/// k-means on the points' values after a short random walk on the affinity's sparse part: a low-pass filter
/// on its spectrum. Where the eigenvalues have no gap, a cut at the k-th eigenvector jumps from snapshot to
/// snapshot, and spends clusters on a few outliers; this does neither.
Partition filteredPartition(const Affinity& affinity, const Matrix& values, Walk walk, int clusters, int seed,
                            const Monitor& monitor);

}  // namespace escm::core

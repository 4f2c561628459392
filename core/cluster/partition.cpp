#include "core/cluster/partition.h"

#include <algorithm>

#include "core/base/components.h"
#include "core/cluster/kmeans.h"
#include "core/cluster/matching.h"
#include "core/cluster/scores.h"
#include "core/cluster/spectrum.h"

namespace escm::core {
namespace {

Matrix threeRowsOf(const Matrix& coordinates) {
  Matrix embedding = Matrix::Zero(3, coordinates.cols());
  const Eigen::Index rows = std::min<Eigen::Index>(3, coordinates.rows());
  embedding.topRows(rows) = coordinates.topRows(rows);
  return embedding;
}

Partition cutSpectrum(const Affinity& affinity, int clusters, int seed, const Monitor& monitor) {
  Spectrum spectrum = leadingSpectrum(affinity, clusters, monitor);
  const Matrix directions = unitColumns(spectrum.vectors.topRows(clusters));
  KmeansFit fit = fitKmeans(directions, clusters, seed, monitor);
  // Nothing speaks for the label of a point without links.
  for (int point = 0; point < affinity.size() && affinity.factor.size() == 0; ++point) {
    if (affinity.sparse.col(point).sum() == 0) fit.margin[point] = 0;
  }
  return {std::move(fit.labels), std::move(fit.margin), std::move(spectrum.values),
          spectralEmbedding(spectrum.vectors, clusters)};
}

/// Moves each point of a cluster of fewer than `fewest` to the larger one that it has most links with.
void absorbStrays(const Affinity& affinity, int clusters, int fewest, Partition& partition) {
  const std::vector<int> sizes = clusterSizes(partition.labels, clusters);
  std::vector<int> numbers(clusters, kNoLabel);
  int count = 0;
  for (int cluster = 0; cluster < clusters; ++cluster) {
    if (sizes[cluster] >= fewest) numbers[cluster] = count++;
  }
  renumber(partition.labels, numbers);
  const Labels settled = partition.labels;
  for (int point = 0; point < affinity.size(); ++point) {
    if (settled[point] != kNoLabel) continue;
    Vector links = Vector::Zero(count);
    for (SparseMatrix::InnerIterator link(affinity.sparse, point); link; ++link) {
      if (settled[link.index()] != kNoLabel) links[settled[link.index()]] += link.value();
    }
    links.maxCoeff(&partition.labels[point]);
    partition.confidence[point] = 0;
  }
}

}  // namespace

Matrix embeddingOf(const Matrix& points) {
  return threeRowsOf(leadingComponents(points, 3));
}

Matrix spectralEmbedding(const Matrix& vectors, int clusters) {
  // With two clusters the directions lie on a circle; a third vector shows the spread within each.
  return clusters > 3 ? embeddingOf(unitColumns(vectors.topRows(clusters)))
                      : unitColumns(threeRowsOf(vectors));
}

Matrix walked(const Affinity& affinity, Matrix values, Walk walk, const Monitor& monitor) {
  for (int step = 0; step < walk.steps; ++step) {
    monitor.checkStop();
    const Matrix sums = values * affinity.sparse;
    for (int point = 0; point < affinity.size(); ++point) {
      if (const float degree = affinity.sparse.col(point).sum(); degree > 0)
        values.col(point) =
            (1 - walk.staying) * (sums.col(point) / degree) + walk.staying * values.col(point);
    }
  }
  return values;
}

Partition kmeansPartition(const Matrix& points, int clusters, int seed, const Monitor& monitor) {
  if (points.cols() == 0) return {{}, {}, {}, Matrix(3, 0)};
  KmeansFit fit = fitKmeans(points, clusters, seed, monitor);
  return {std::move(fit.labels), std::move(fit.margin), {}, embeddingOf(points)};
}

Partition filteredPartition(const Affinity& affinity, const Matrix& values, Walk walk, int clusters, int seed,
                            const Monitor& monitor) {
  if (affinity.size() == 0) return {{}, {}, {}, Matrix(3, 0)};
  constexpr int kComponents = 16;
  const Matrix filtered = walked(affinity, leadingComponents(values, kComponents), walk, monitor);
  Partition partition = kmeansPartition(filtered, clusters, seed, monitor);
  partition.spectrum = leadingSpectrum(affinity, std::min(clusters, affinity.size()), monitor).values;
  return partition;
}

Partition spectralPartition(const Affinity& affinity, int clusters, int seed, const Monitor& monitor,
                            bool joinStrays) {
  if (affinity.size() == 0) return {{}, {}, {}, Matrix(3, 0)};
  clusters = std::min(clusters, affinity.size());
  Partition partition = cutSpectrum(affinity, clusters, seed, monitor);
  if (!joinStrays) return partition;
  // A few stray points can take up a cluster, and leave two real ones joined. Give them their own, for a
  // moment.
  const int fewest = std::min(kFewestInCluster, affinity.size() / (10 * clusters));
  const auto strayGroups = [&](const Partition& cut, int count) {
    return std::ranges::count_if(clusterSizes(cut.labels, count), [&](int size) { return size < fewest; });
  };
  if (const auto strays = static_cast<int>(strayGroups(partition, clusters)); strays > 0) {
    Partition finer = cutSpectrum(affinity, clusters + strays, seed, monitor);
    if (strayGroups(finer, clusters + strays) == strays) {
      absorbStrays(affinity, clusters + strays, fewest, finer);
      return finer;
    }
  }
  return partition;
}

}  // namespace escm::core

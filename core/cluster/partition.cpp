#include "core/cluster/partition.h"

#include <algorithm>

#include "core/base/components.h"
#include "core/cluster/kmeans.h"
#include "core/cluster/spectrum.h"

namespace escm {
namespace {

Matrix threeRowsOf(const Matrix& coordinates) {
  Matrix embedding = Matrix::Zero(3, coordinates.cols());
  const Eigen::Index rows = std::min<Eigen::Index>(3, coordinates.rows());
  embedding.topRows(rows) = coordinates.topRows(rows);
  return embedding;
}

}  // namespace

Partition kmeansPartition(const Matrix& points, int clusters, int seed, const Monitor& monitor) {
  if (points.cols() == 0) return {{}, {}, {}, Matrix(3, 0)};
  KmeansFit fit = fitKmeans(points, clusters, seed, monitor);
  return {std::move(fit.labels), std::move(fit.margin), {}, threeRowsOf(leadingComponents(points, 3))};
}

Partition filteredPartition(const Affinity& affinity, const Matrix& values, int clusters, int seed,
                            const Monitor& monitor) {
  if (affinity.size() == 0) return {{}, {}, {}, Matrix(3, 0)};
  constexpr int kWalkSteps = 2;
  constexpr int kComponents = 16;
  Matrix filtered = leadingComponents(values, kComponents);
  for (int step = 0; step < kWalkSteps; ++step) {
    monitor.checkStop();
    const Matrix sums = filtered * affinity.sparse;
    for (int point = 0; point < affinity.size(); ++point) {
      if (const float degree = affinity.sparse.col(point).sum(); degree > 0)
        filtered.col(point) = sums.col(point) / degree;
    }
  }
  Partition partition = kmeansPartition(filtered, clusters, seed, monitor);
  partition.spectrum = leadingSpectrum(affinity, std::min(clusters, affinity.size()), monitor).values;
  return partition;
}

Partition spectralPartition(const Affinity& affinity, int clusters, int seed, const Monitor& monitor) {
  if (affinity.size() == 0) return {{}, {}, {}, Matrix(3, 0)};
  clusters = std::min(clusters, affinity.size());
  Spectrum spectrum = leadingSpectrum(affinity, clusters, monitor);
  const Matrix directions = unitColumns(spectrum.vectors.topRows(clusters));
  KmeansFit fit = fitKmeans(directions, clusters, seed, monitor);
  // Nothing speaks for the label of a point without links.
  for (int point = 0; point < affinity.size() && affinity.factor.size() == 0; ++point) {
    if (affinity.sparse.col(point).sum() == 0) fit.margin[point] = 0;
  }
  // With two clusters the directions lie on a circle; a third vector shows the spread within each.
  const Matrix shown =
      clusters > 3 ? leadingComponents(directions, 3) : unitColumns(threeRowsOf(spectrum.vectors));
  return {std::move(fit.labels), std::move(fit.margin), std::move(spectrum.values), threeRowsOf(shown)};
}

}  // namespace escm

#include "core/cluster/spectrum.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "core/base/decompose.h"
#include "core/base/parallel.h"
#include "core/base/product.h"
#include "core/base/random.h"
#include "core/cluster/spread.h"

namespace escm::core {
namespace {

constexpr int kMostFilterRounds = 60;
/// How far one round may magnify the leading vector over the last. Beyond this, single precision loses
/// the last ones.
constexpr double kFilterGain = 400;
constexpr int kMostFilterDegree = 60;

Affinity degreeNormalised(const Affinity& affinity) {
  Affinity graph = affinity;
  graph.sparse.makeCompressed();
  if (graph.factor.size() == 0) graph.factor.resize(0, graph.size());
  Vector scale = graph.factor.transpose() * graph.factor.rowwise().sum();
  // A low-rank factor is only an estimate, and can dip below zero at an outlier.
  scale = scale.cwiseMax(graph.factor.colwise().squaredNorm().transpose());
  for (int point = 0; point < graph.size(); ++point) {
    const float degree = scale[point] + graph.sparse.col(point).sum();
    scale[point] = degree > 0 ? 1 / std::sqrt(degree) : 0;
  }
  for (int point = 0; point < graph.size(); ++point) {
    for (SparseMatrix::InnerIterator link(graph.sparse, point); link; ++link) {
      link.valueRef() = link.value() * scale[point] * scale[link.index()];
    }
    graph.factor.col(point) *= scale[point];
  }
  return graph;
}

/// next = scale * block * graph + shift * block - next.
void chebyshevStep(const Affinity& graph, const Matrix& block, float scale, float shift, Matrix& next) {
  const Matrix projected = product(block, graph.factor, Transpose::Right);
  parallelBlocks(graph.size(), 1024, [&](int first, int count) {
    spreadBlock(graph.sparse, block, scale, shift, next, first, count);
    if (projected.size() == 0) return;
    multiply(projected, graph.factor.middleCols(first, count), next.middleCols(first, count),
             Transpose::Neither, scale, 1);
  });
}

/// Rayleigh-Ritz: turns the block into the best eigenvectors that it spans, and their image under the graph.
Vector rotateToEigenvectors(const Affinity& graph, Matrix& block, Matrix& image) {
  const Eigen::MatrixXd precise = block.cast<double>();
  const Eigenpairs span = symmetricEigenpairs(precise * precise.transpose());
  const Eigen::VectorXd lengths = span.values.cwiseMax(span.values[0] * 1e-14).cwiseSqrt();
  block = product((span.vectors * lengths.cwiseInverse().asDiagonal()).cast<float>(), block, Transpose::Left);
  image.setZero(block.rows(), block.cols());
  chebyshevStep(graph, block, 1, 0, image);
  const Eigenpairs pairs = symmetricEigenpairs(product(image, block, Transpose::Right).cast<double>());
  const Matrix rotation = pairs.vectors.cast<float>();
  block = product(rotation, block, Transpose::Left);
  image = product(rotation, image, Transpose::Left);
  return pairs.values.cast<float>();
}

/// Damps the part of the block whose eigenvalues lie in [-1, limit].
void dampBelow(const Affinity& graph, float limit, Matrix& block, const Matrix& image,
               const Monitor& monitor) {
  const float radius = (limit + 1) / 2;
  const float centre = limit - radius;
  const double growth = std::acosh((1.0 - centre) / radius);
  const int degree =
      static_cast<int>(std::clamp(std::acosh(kFilterGain) / growth, 2.0, 1.0 * kMostFilterDegree));
  Matrix older = std::exchange(block, Matrix((image - centre * block) / radius));
  for (int step = 1; step < degree; ++step) {
    monitor.checkStop();
    chebyshevStep(graph, block, 2 / radius, -2 * centre / radius, older);
    block.swap(older);
  }
}

}  // namespace

Spectrum leadingSpectrum(const Affinity& affinity, int count, const Monitor& monitor, float slack) {
  const Affinity graph = degreeNormalised(affinity);
  const int rows = (count + 4 + count / 8 + kBlockRows - 1) / kBlockRows * kBlockRows;
  const int reported = std::min(rows - 2, graph.size());
  if (graph.size() <= 2 * rows) {
    const Matrix dense = Matrix(graph.sparse) + graph.factor.transpose().lazyProduct(graph.factor);
    const Eigenpairs pairs = symmetricEigenpairs(dense.cast<double>());
    return {pairs.values.head(reported).cast<float>(),
            pairs.vectors.leftCols(reported).transpose().cast<float>()};
  }

  Matrix block(rows, graph.size());
  Random random(0);
  for (float& value : block.reshaped()) value = random.uniform(-1, 1);
  Matrix image;
  Vector values = rotateToEigenvectors(graph, block, image);
  for (int round = 0; round < kMostFilterRounds; ++round) {
    // The first estimates are near 0, and would damp too little.
    const float limit = std::clamp(values[rows - 1], round == 0 ? 0.6F : 0.0F, 0.9999F);
    dampBelow(graph, limit, block, image, monitor);
    values = rotateToEigenvectors(graph, block, image);
    const Vector residuals = (image - values.asDiagonal() * block).rowwise().norm();
    // A vector's error is at most its residual over its distance from the rest of the spectrum.
    const float allowed = std::max(0.005F * (values[count - 1] - values[rows - 1]), 2e-5F);
    if ((residuals.array() < (slack * (1 - values.array())).max(allowed)).head(count).all()) break;
  }
  return {values.head(reported), block.topRows(reported)};
}

}  // namespace escm::core

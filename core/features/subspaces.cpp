#include "core/features/subspaces.h"

#include <cmath>

#include "core/base/columns.h"
#include "core/base/components.h"
#include "core/base/product.h"

namespace escm {

Matrix whitened(const Matrix& points, int dimension, float noise) {
  const Matrix coordinates = singularCoordinates(points, dimension);
  Matrix features = Matrix::Zero(dimension, points.cols());
  // Directions that hold only rounding error must not be blown up into features.
  const float negligible = 1e-13F * coordinates.squaredNorm();
  for (int row = 0; row < coordinates.rows(); ++row) {
    const float square = coordinates.row(row).squaredNorm();
    if (square > negligible) features.row(row) = coordinates.row(row) / std::sqrt(square + noise);
  }
  return unitColumns(features);
}

SparseMatrix correlatedNeighbours(const Matrix& features, int count, int squarings, const Monitor& monitor) {
  constexpr int kAtOnce = 64;
  const int size = static_cast<int>(features.cols());
  return buildColumns(size, [&] {
    return [&, first = -kAtOnce, block = Matrix()](int point, std::vector<Entry>& entries) mutable {
      if (point >= first + kAtOnce) {
        monitor.checkStop();
        first = point;
        block =
            product(features, features.middleCols(first, std::min(kAtOnce, size - first)), Transpose::Left)
                .cwiseAbs();
      }
      block(point, point - first) = 0;
      appendGreatest({block.col(point - first).data(), static_cast<std::size_t>(size)}, count, entries);
      for (Entry& entry : entries) {
        for (int i = 0; i < squarings; ++i) entry.value *= entry.value;
      }
    };
  });
}

}  // namespace escm

#include "core/base/components.h"

#include <algorithm>

#include "core/base/decompose.h"
#include "core/base/product.h"
#include "core/base/random.h"

namespace escm {
namespace {

/// Nearly the leading `count` left singular vectors, by a randomised range finder (Halko and others 2011).
Matrix leadingRange(const Matrix& points, int count) {
  Matrix range(points.rows(), count);
  Random random(0);
  for (float& value : range.reshaped()) value = random.uniform(-1, 1);
  for (int pass = 0; pass < 3; ++pass) {
    range = product(points, product(points, range, Transpose::Left));
    range = unitColumns(singularCoordinates(range.transpose(), count).transpose());
  }
  return range;
}

}  // namespace

Matrix unitColumns(Matrix matrix) {
  for (auto column : matrix.colwise()) column.normalize();
  return matrix;
}

Matrix singularCoordinates(const Matrix& points, int count) {
  count = std::min(count, static_cast<int>(points.rows()));
  if (count == 0 || points.cols() == 0) return Matrix(count, points.cols());
  if (const int generous = count + 16; points.rows() > std::max(128, 2 * generous)) {
    return singularCoordinates(product(leadingRange(points, generous), points, Transpose::Left), count);
  }
  // In double precision: the Gram matrix squares the spread of the singular values.
  const Eigen::MatrixXd precise = points.cast<double>();
  const Eigenpairs pairs = symmetricEigenpairs(precise * precise.transpose());
  return (pairs.vectors.leftCols(count).transpose() * precise).cast<float>();
}

Matrix leadingComponents(const Matrix& points, int count) {
  const Vector mean = points.rowwise().mean();
  return singularCoordinates(points.colwise() - mean, count);
}

int distinctColumns(const Matrix& points, int most) {
  std::vector<int> distinct;
  for (int column = 0; column < points.cols() && std::ssize(distinct) < most; ++column) {
    if (std::ranges::none_of(distinct, [&](int other) { return points.col(other) == points.col(column); }))
      distinct.push_back(column);
  }
  return static_cast<int>(distinct.size());
}

}  // namespace escm

#include "ui/kinds/table/drawing/table_plane.h"

#include <algorithm>
#include <cmath>
#include <limits>

#include "core/base/components.h"
#include "ui/plot/colour_map.h"

namespace escm::ui {
namespace {

/// Evenly spread rows of the table, as columns; few enough to decompose between two frames.
Matrix sampleOfRows(const Dataset& dataset) {
  constexpr std::int64_t kMostValues = 400'000;
  const std::int64_t channels = std::ssize(dataset.channels);
  std::int64_t rows = 0;
  for (const Matrix& step : dataset.steps) rows += step.row(0).array().isFinite().count();
  const std::int64_t stride = 1 + rows / std::max<std::int64_t>(kMostValues / channels, 50);
  Matrix sample(channels, (rows + stride - 1) / stride);
  std::int64_t row = 0;
  for (const Matrix& step : dataset.steps) {
    for (int point = 0; point < step.cols(); ++point) {
      if (!std::isfinite(step(0, point))) continue;
      if (row % stride == 0) sample.col(row / stride) = step.col(point);
      ++row;
    }
  }
  return sample;
}

void usePrincipalComponents(const Dataset& dataset, TablePlane& plane) {
  Matrix sample = sampleOfRows(dataset);
  const Vector mean = sample.rowwise().mean();
  Vector scale(sample.rows());
  for (int channel = 0; channel < sample.rows(); ++channel) {
    sample.row(channel).array() -= mean[channel];
    const double spread = sample.row(channel).cast<double>().norm() / std::sqrt(sample.cols());
    scale[channel] = spread > 0 ? static_cast<float>(1 / spread) : 0;
    sample.row(channel) *= scale[channel];
  }
  const double total = std::max(sample.squaredNorm(), 1.0F);
  const Matrix components = singularCoordinates(sample, 2);
  for (int axis = 0; axis < 2; ++axis) {
    const auto scores = components.row(axis);
    Vector direction = (sample * scores.transpose()).normalized();
    // Its largest weight is positive, so that the picture never flips.
    if (direction.maxCoeff() < -direction.minCoeff()) direction = -direction;
    plane.weights.row(axis) = direction.cwiseProduct(scale);
    plane.offset[axis] = -plane.weights.row(axis).dot(mean);
    plane.titles[axis] =
        QString("Component %1 (%2 %)").arg(axis + 1).arg(qRound(100 * scores.squaredNorm() / total));
  }
}

QRectF extentOfPlane(const Dataset& dataset, const TablePlane& plane) {
  Eigen::Array2d low = Eigen::Array2d::Constant(std::numeric_limits<double>::infinity());
  Eigen::Array2d high = -low;
  for (const Matrix& step : dataset.steps) {
    for (int point = 0; point < step.cols(); ++point) {
      const Eigen::Array2d place = (plane.weights.lazyProduct(step.col(point)) + plane.offset).cast<double>();
      if (!place.allFinite()) continue;
      low = low.min(place);
      high = high.max(place);
    }
  }
  if (!low.allFinite()) return {-1, -1, 2, 2};
  const Eigen::Array2d room = (high > low).select(0.05 * (high - low), 1 + 0.01 * low.abs());
  return {QPointF(low[0] - room[0], low[1] - room[1]), QPointF(high[0] + room[0], high[1] + room[1])};
}

}  // namespace

TablePlane tablePlane(const Dataset& dataset, std::array<std::optional<int>, 2> channels) {
  const auto count = static_cast<int>(dataset.channels.size());
  if (count <= 2) channels = {channels[0].value_or(0), channels[1].value_or(count - 1)};
  TablePlane plane;
  plane.weights.setZero(2, count);
  if (!channels[0] || !channels[1]) usePrincipalComponents(dataset, plane);
  for (int axis = 0; axis < 2; ++axis) {
    const std::optional<int> channel = channels[axis];
    if (!channel) continue;
    plane.weights.row(axis) = Vector::Unit(count, *channel);
    plane.offset[axis] = 0;
    plane.titles[axis] = channelLabel(dataset, *channel);
  }
  plane.extent = extentOfPlane(dataset, plane);
  return plane;
}

}  // namespace escm::ui

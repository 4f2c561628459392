#include "core/features/recipes.h"

#include <algorithm>
#include <cmath>

#include "core/base/components.h"
#include "core/base/knob.h"
#include "core/features/motion_similarity.h"
#include "core/features/nearness.h"
#include "core/features/subspaces.h"

namespace escm {
namespace {

Snapshot snapshotOf(const Window& window, Matrix features, Matrix plain) {
  return {window.points, std::move(features), std::move(plain), {}, {}};
}

/// The same points in exactly this many rows, keeping lengths and angles as well as can be.
Matrix inDimension(const Matrix& points, int dimension) {
  Matrix fitted = Matrix::Zero(dimension, points.cols());
  const Eigen::Index rows = std::min<Eigen::Index>(dimension, points.rows());
  fitted.topRows(rows) = points.rows() > dimension ? singularCoordinates(points, dimension) : points;
  return fitted;
}

Matrix withConstantRow(const Matrix& points, float constant) {
  Matrix lifted(points.rows() + 1, points.cols());
  lifted << points, Matrix::Constant(1, points.cols(), constant);
  return lifted;
}

/// Links all pairs equally, so that a stray group of points cannot pass for a cluster.
Matrix evenBackground(int points, float weight) {
  return Matrix::Constant(1, points, std::sqrt(weight / static_cast<float>(std::max(points, 1))));
}

Matrix standardised(const Window& window, const ChannelScale& scale) {
  Matrix values = window.values;
  for (int step = 0; step < window.steps(); ++step) {
    auto rows = values.middleRows(step * window.channels, window.channels).array();
    rows = (rows.colwise() - scale.mean.array()).colwise() / scale.deviation.array();
  }
  return values;
}

/// Fewer in small snapshots, where a cluster would otherwise run out of its own points.
int neighbourCount(const Window& window) {
  return std::clamp(window.size() / 8, 4, 24);
}

}  // namespace

Snapshot paperTracks(const Window& window, const TrackGeometry& geometry, int dimension) {
  Matrix positions = window.values;
  Eigen::Map<Eigen::Matrix2Xf> places(positions.data(), 2, positions.size() / 2);
  const Eigen::Matrix3f normalisation = geometry.normalisation.cast<float>();
  places = (normalisation.topLeftCorner<2, 2>() * places).colwise() + normalisation.topRightCorner<2, 1>();
  return snapshotOf(window, whitened(positions, dimension, 0), positions);
}

Snapshot tunedTracks(Window window, int dimension, int stream, const Monitor& monitor) {
  Eigen::Map<Eigen::Matrix2Xf> places(window.values.data(), 2, window.values.size() / 2);
  const Eigen::Vector2f centre = places.cast<double>().rowwise().mean().cast<float>();
  places.colwise() -= centre;
  // As spread out as tracks that fill a picture of [-1, 1].
  constexpr float kSpread = 0.45F;
  if (const float norm = places.stableNorm(); norm > 0)
    places *= kSpread * std::sqrt(static_cast<float>(places.size())) / norm;

  const Matrix lifted = withConstantRow(window.values, 1);
  Snapshot snapshot =
      snapshotOf(window, whitened(lifted, dimension, KNOB(NOISE, 3e-5F) * static_cast<float>(lifted.rows())),
                 window.values);
  snapshot.neighbours = motionNeighbours(window, snapshot.features, stream, monitor);
  snapshot.background = evenBackground(window.size(), KNOB(BG, 1e-5F));
  return snapshot;
}

Snapshot paperMeasurements(const Window& window, const ChannelScale& scale, int dimension) {
  const Matrix values = standardised(window, scale);
  return snapshotOf(window, unitColumns(inDimension(values, dimension)), values);
}

Snapshot compactMeasurements(const Window& window, const ChannelScale& scale, int dimension,
                             float backgroundWeight, const Monitor& monitor) {
  const Matrix values = standardised(window, scale);
  const Matrix reduced = inDimension(values, dimension - 1) / std::sqrt(static_cast<float>(values.rows()));
  // Without the constant, x and -x would lie on one line: warm salty water and cold fresh water.
  constexpr float kLift = 3;
  Snapshot snapshot = snapshotOf(window, unitColumns(withConstantRow(reduced, kLift)), values);
  snapshot.neighbours = nearestNeighbours(reduced, neighbourCount(window), monitor);
  snapshot.background = kernelFactor(snapshot.features, KNOB(SHARP, 32), monitor);
  if (const float total = snapshot.background.rowwise().sum().squaredNorm(); total > 0) {
    snapshot.background *= std::sqrt(backgroundWeight * static_cast<float>(window.size()) / total);
  }
  return snapshot;
}

Snapshot plainDirections(const Window& window, int dimension) {
  return snapshotOf(window, unitColumns(inDimension(window.values, dimension)), window.values);
}

Snapshot subspaceDirections(const Window& window, int dimension, const Monitor& monitor) {
  Snapshot snapshot = plainDirections(window, dimension);
  snapshot.neighbours = correlatedNeighbours(snapshot.features, neighbourCount(window), 3, monitor);
  snapshot.background = evenBackground(window.size(), 0.01F);
  return snapshot;
}

}  // namespace escm

#include "core/features/recipes.h"

#include <algorithm>
#include <cmath>

#include "core/base/components.h"
#include "core/features/completion.h"
#include "core/features/correlation.h"
#include "core/features/motion_similarity.h"
#include "core/features/nearness.h"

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

/// Each singular direction scaled by s / sqrt(s^2 + noise), in unit columns. With no noise these are the
/// right singular vectors.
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

Matrix withConstantRow(const Matrix& points, float constant) {
  Matrix lifted(points.rows() + 1, points.cols());
  lifted << points, Matrix::Constant(1, points.cols(), constant);
  return lifted;
}

/// Scales to this root mean square, in double precision so that any finite values will do.
void scaleToSpread(Matrix& values, double spread) {
  const double norm = values.cast<double>().norm();
  if (norm > 0) values = (values.cast<double>() * (spread * std::sqrt(values.size()) / norm)).cast<float>();
}

/// Gives the background this mean degree. The neighbours' is 1.
void weighBackground(Snapshot& snapshot, float degree) {
  if (const float total = snapshot.background.rowwise().sum().squaredNorm(); total > 0) {
    snapshot.background *= std::sqrt(degree * static_cast<float>(snapshot.size()) / total);
  }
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
  return std::clamp(window.size() / 8, 8, 24);
}

/// The nearest neighbours, and fewer of them where the points fall into many smaller clusters.
SparseMatrix neighboursWithinClusters(const Matrix& points, int count, const Monitor& monitor) {
  constexpr int kManyPieces = 12;
  SparseMatrix neighbours = nearestNeighbours(points, count, monitor);
  const int pieces = pieceCount(neighbours);
  const int pointsEach = static_cast<int>(points.cols()) / std::max(pieces, 1);
  if (pieces < kManyPieces || pointsEach >= count) return neighbours;
  return nearestNeighbours(points, pointsEach, monitor);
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
  // The spread of tracks that fill a picture of [-1, 1], and the variance of their noise on that scale.
  constexpr double kSpread = 0.45;
  constexpr float kNoise = 3e-5F;
  Eigen::Map<Eigen::Matrix2Xf> places(window.values.data(), 2, window.values.size() / 2);
  const Eigen::Vector2f centre = places.cast<double>().rowwise().mean().cast<float>();
  places.colwise() -= centre;
  scaleToSpread(window.values, kSpread);

  completeTracks(window, monitor);

  const Matrix lifted = withConstantRow(window.values, 1);
  Snapshot snapshot = snapshotOf(
      window, whitened(lifted, dimension, kNoise * static_cast<float>(lifted.rows())), window.values);
  addMotionSimilarity(snapshot, window, stream, monitor);
  weighBackground(snapshot, 1e-3F);
  return snapshot;
}

Snapshot paperMeasurements(const Window& window, const ChannelScale& scale, int dimension) {
  const Matrix values = standardised(window, scale);
  return snapshotOf(window, unitColumns(inDimension(values, dimension)), values);
}

Snapshot compactMeasurements(const Window& window, const ChannelScale& scale, int dimension, bool continuous,
                             const Monitor& monitor) {
  // Without the constant, x and -x would lie on one line: warm salty water and cold fresh water.
  constexpr float kLift = 3;
  constexpr float kSharpness = 32;
  const Matrix values = standardised(window, scale);
  const Matrix reduced = inDimension(values, dimension - 1) / std::sqrt(static_cast<float>(values.rows()));
  Snapshot snapshot = snapshotOf(window, unitColumns(withConstantRow(reduced, kLift)), values);
  snapshot.continuous = continuous;
  snapshot.neighbours =
      (continuous ? nearestNeighbours : neighboursWithinClusters)(reduced, neighbourCount(window), monitor);
  snapshot.background = kernelFactor(snapshot.features, kSharpness, monitor);
  weighBackground(snapshot, continuous ? 1 : 0.02F);
  return snapshot;
}

Snapshot pixelDirections(const Window& window) {
  return snapshotOf(window, unitColumns(window.values), window.values);
}

Snapshot plainDirections(Window window, int dimension) {
  scaleToSpread(window.values, 1);
  return snapshotOf(window, unitColumns(inDimension(window.values, dimension)), window.values);
}

Snapshot subspaceDirections(const Window& window, int dimension, const Monitor& monitor) {
  Snapshot snapshot = plainDirections(window, dimension);
  snapshot.neighbours = correlatedNeighbours(snapshot.features, referenceColumns(snapshot.points, 2048),
                                             neighbourCount(window), monitor);
  // All pairs are linked equally, so that a few stray points cannot pass for a cluster.
  snapshot.background.setOnes(1, snapshot.size());
  weighBackground(snapshot, 1e-3F);
  return snapshot;
}

}  // namespace escm

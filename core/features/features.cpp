#include "core/features/features.h"

#include <algorithm>
#include <cmath>

#include "core/base/components.h"
#include "core/base/parallel.h"
#include "core/features/correlation.h"
#include "core/features/nearness.h"

namespace escm::core {
namespace {

/// The same points in exactly this many rows, keeping lengths and angles as well as can be.
Matrix inDimension(const Matrix& points, int dimension) {
  Matrix fitted = Matrix::Zero(dimension, points.cols());
  const Eigen::Index rows = std::min<Eigen::Index>(dimension, points.rows());
  fitted.topRows(rows) = points.rows() > dimension ? singularCoordinates(points, dimension) : points;
  return fitted;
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

Matrix withConstantRow(const Matrix& points, float constant) {
  Matrix lifted(points.rows() + 1, points.cols());
  lifted << points, Matrix::Constant(1, points.cols(), constant);
  return lifted;
}

void scaleToSpread(Matrix& values, double spread) {
  const double norm = values.cast<double>().norm();
  if (norm > 0) values = (values.cast<double>() * (spread * std::sqrt(values.size()) / norm)).cast<float>();
}

void weighBackground(Snapshot& snapshot, float degree) {
  if (const float total = snapshot.background.rowwise().sum().squaredNorm(); total > 0) {
    snapshot.background *= std::sqrt(degree * static_cast<float>(snapshot.size()) / total);
  }
}

Problem problemOf(const Windows& windows, const FeatureMaker& make, Wanted wanted, const Monitor& monitor) {
  Problem problem{std::vector<Snapshot>(std::min<std::size_t>(wanted.snapshots, windows.windows.size())),
                  windows.origin};
  parallelFor(static_cast<int>(problem.snapshots.size()), [&](int t) {
    monitor.checkStop();
    problem.snapshots[t] = make({windows.windows[t], windows.scales[t], windows.rows, t, wanted, monitor});
  });
  return problem;
}

Snapshot snapshotOf(const Window& window, Matrix features, Matrix plain) {
  return {window.points, std::move(features), std::move(plain), {}, {}};
}

Snapshot standardisedDirections(const FeatureInput& input) {
  const Matrix values = standardised(input.window, input.scale);
  return snapshotOf(input.window, unitColumns(inDimension(values, input.rows)), values);
}

Snapshot compactGroups(const FeatureInput& input, const Compactness& compactness) {
  // Without the constant, x and -x would lie on one line: warm salty water and cold fresh water.
  constexpr float kLift = 3;
  constexpr float kSharpness = 32;
  const Matrix values = standardised(input.window, input.scale);
  const Matrix reduced = inDimension(values, std::min(input.rows, compactness.mostDirections)) /
                         std::sqrt(static_cast<float>(values.rows()));
  Snapshot snapshot = snapshotOf(input.window, unitColumns(withConstantRow(reduced, kLift)), values);
  snapshot.walk = compactness.walk;
  if (!input.wanted.neighbours) return snapshot;
  snapshot.neighbours = (snapshot.walk ? nearestNeighbours : neighboursWithinClusters)(
      reduced, neighbourCount(input.window), input.monitor);
  snapshot.background = kernelFactor(snapshot.features, kSharpness, input.monitor);
  weighBackground(snapshot, compactness.backgroundDegree);
  return snapshot;
}

Snapshot plainDirections(const FeatureInput& input) {
  Matrix values = input.window.values;
  scaleToSpread(values, 1);
  return snapshotOf(input.window, unitColumns(inDimension(values, input.rows)), values);
}

Snapshot subspaceDirections(const FeatureInput& input) {
  constexpr int kMostDirections = 64;
  constexpr int kMostReferences = 2048;
  FeatureInput fewer = input;
  fewer.rows = std::min(input.rows, kMostDirections);
  Snapshot snapshot = plainDirections(fewer);
  if (!input.wanted.neighbours) return snapshot;
  snapshot.neighbours =
      correlatedNeighbours(snapshot.features, referenceColumns(snapshot.points, kMostReferences),
                           neighbourCount(input.window), input.monitor);
  // All pairs are linked equally, so that a few stray points cannot pass for a cluster.
  snapshot.background.setOnes(1, snapshot.size());
  weighBackground(snapshot, kFaintBackground);
  return snapshot;
}

}  // namespace escm::core

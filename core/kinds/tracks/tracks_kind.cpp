#include <algorithm>
#include <cmath>

#include "core/base/components.h"
#include "core/kinds/kind.h"
#include "core/kinds/tracks/completion.h"
#include "core/kinds/tracks/motion_similarity.h"

namespace escm::core {
namespace {

constexpr CountRule kMotionCounts{.usual = 8, .most = 8, .floor = 3e-5F, .doubt = 0.8F};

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

/// Section IV-C: the leading right singular vectors of positions in about [-1, 1].
Snapshot publishedTracks(const FeatureInput& input, const TrackGeometry& geometry) {
  constexpr int kDimensionsOfMotion = 4;
  Matrix positions = input.window.values;
  Eigen::Map<Eigen::Matrix2Xf> places(positions.data(), 2, positions.size() / 2);
  const Eigen::Matrix3f normalisation = geometry.normalisation.cast<float>();
  places = (normalisation.topLeftCorner<2, 2>() * places).colwise() + normalisation.topRightCorner<2, 1>();
  return snapshotOf(input.window, whitened(positions, kDimensionsOfMotion * input.wanted.clusters, 0),
                    positions);
}

Snapshot tunedTracks(const FeatureInput& input) {
  // The spread of tracks that fill a picture of [-1, 1], and the variance of their noise on that scale.
  constexpr double kSpread = 0.45;
  constexpr float kNoise = 3e-5F;
  constexpr int kMostDirections = 21;
  Window window = input.window;
  Eigen::Map<Eigen::Matrix2Xf> places(window.values.data(), 2, window.values.size() / 2);
  const Eigen::Vector2f centre = places.cast<double>().rowwise().mean().cast<float>();
  places.colwise() -= centre;
  scaleToSpread(window.values, kSpread);
  completeTracks(window, input.monitor);

  const Matrix lifted = withConstantRow(window.values, 1);
  const int dimension = std::min(input.rows + 1, kMostDirections);
  Snapshot snapshot = snapshotOf(
      window, whitened(lifted, dimension, kNoise * static_cast<float>(lifted.rows())), window.values);
  if (!input.wanted.neighbours) return snapshot;
  addMotionSimilarity(snapshot, window, input.index, input.monitor);
  weighBackground(snapshot, kFaintBackground);
  return snapshot;
}

Evidence motionEvidence(const Survey& survey) {
  const TrackGeometry& geometry = survey.dataset.as<TrackGeometry>();
  return {.published = [&geometry](const FeatureInput& input) { return publishedTracks(input, geometry); },
          .tuned = tunedTracks,
          .counter = countingByGaps(kMotionCounts)};
}

int framesInWindow(const Dataset& dataset, int clusters) {
  constexpr int kFramesForAnyCount = 6;
  return std::min(dataset.stepCount(), clusters == kAutoClusters ? kFramesForAnyCount : 2 * clusters);
}

std::string sizeOfTracks(const Dataset& dataset) {
  return fmt::format("{} tracks, {} frames", dataset.pointCount(), dataset.stepCount());
}

}  // namespace

const Kind& kindFor(const TrackGeometry& /*geometry*/) {
  static const Kind kKind{.name = "tracks",
                          .nouns = {"track", "frame", "frames", "", "cluster", "clusters"},
                          .size = sizeOfTracks,
                          .options = "window variables id-column time-column label-column date-order decimal",
                          .hasValues = true,
                          .hasFields = false,
                          .moves = true,
                          .arePictures = false,
                          .places = nullptr,
                          .weights = nullptr,
                          .yearLength = nullptr,
                          .method = &kLstmEscm,
                          .rival = &kCesm,
                          .rivalSolver = {},
                          .clusters = kAutoClusters,
                          .window = framesInWindow,
                          .keepsLastSteps = true,
                          .dropsWildValues = true,
                          .evidence = motionEvidence};
  return kKind;
}

}  // namespace escm::core

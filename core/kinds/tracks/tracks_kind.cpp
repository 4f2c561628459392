#include <algorithm>
#include <cmath>

#include "core/base/components.h"
#include "core/kinds/kind.h"
#include "core/kinds/tracks/built_in.h"
#include "core/kinds/tracks/clip.h"
#include "core/kinds/tracks/motion_links.h"
#include "core/kinds/tracks/motion_similarity.h"
#include "core/kinds/tracks/random_scene.h"

namespace escm::core {
namespace {

constexpr CountRule kMotionCounts{.usual = 8, .most = 8, .floor = 3e-5F, .doubt = 0.8F};

/// Section IV-C: the leading right singular vectors of positions in about [-1, 1].
Snapshot publishedTracks(const FeatureInput& input, const TrackGeometry& geometry) {
  constexpr int kDimensionsOfMotion = 4;
  Matrix positions = input.window.values;
  Eigen::Map<Eigen::Matrix2Xf> places(positions.data(), 2, positions.size() / 2);
  const Eigen::Matrix3f normalisation = geometry.normalisation.cast<float>();
  places = (normalisation.topLeftCorner<2, 2>() * places).colwise() + normalisation.topRightCorner<2, 1>();
  const int dimension = kDimensionsOfMotion * input.wanted.clusters;
  return snapshotOf(input.window, whitened(singularCoordinates(positions, dimension), dimension, 0),
                    positions);
}

Snapshot tunedTracks(const FeatureInput& input) {
  // The variance of the noise of tracks that fill a picture of [-1, 1].
  constexpr float kNoise = 3e-5F;
  constexpr int kMostDirections = 21;
  const Window window = normalisedTracks(input.window, input.monitor);
  const Matrix lifted = withConstantRow(window.values, 1);
  const int dimension = std::min(input.rows + 1, kMostDirections);
  Snapshot snapshot = snapshotOf(
      window,
      whitened(singularCoordinates(lifted, dimension), dimension, kNoise * static_cast<float>(lifted.rows())),
      window.values);
  if (!input.wanted.neighbours) return snapshot;
  addMotionSimilarity(snapshot, input.window, input.index, input.monitor);
  weighBackground(snapshot, kFaintBackground);
  return snapshot;
}

Evidence motionEvidence(const Survey& survey) {
  const TrackGeometry& geometry = survey.dataset.as<TrackGeometry>();
  return {.published = [&geometry](const FeatureInput& input) { return publishedTracks(input, geometry); },
          .tuned = tunedTracks,
          .counter = countingByGaps(kMotionCounts),
          .links = &kLinksByMotion,
          .builtIn = builtInNetwork,
          .simulate = randomScene};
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

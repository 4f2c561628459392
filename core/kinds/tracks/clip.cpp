#include "core/kinds/tracks/clip.h"

#include <algorithm>
#include <cmath>

#include "core/base/components.h"
#include "core/features/features.h"
#include "core/kinds/tracks/completion.h"

namespace escm::core {

Window normalisedTracks(Window window, const Monitor& monitor) {
  constexpr double kSpread = 0.45;
  Eigen::Map<Eigen::Matrix2Xf> places(window.values.data(), 2, window.values.size() / 2);
  const Eigen::Vector2f centre = places.cast<double>().rowwise().mean().cast<float>();
  places.colwise() -= centre;
  scaleToSpread(window.values, kSpread);
  completeTracks(window, monitor);
  return window;
}

Clip clipOf(std::span<const Window> windows, const Monitor& monitor) {
  const Window window = normalisedTracks(joinedTracks(windows), monitor);
  const int frames = window.steps();
  const int views = std::min(frames, Clip::kMostViews);
  Clip clip{window.points, Matrix::Zero(2 * views, window.size()), Eigen::Matrix2Xi::Zero(2, window.size()),
            (window.seen.row(1) - window.seen.row(0)).cast<float>().transpose() / frames};
  for (int view = 0; view < views; ++view) {
    // A longer mean would blur away a motion that goes to and fro.
    constexpr int kMostFramesInView = 12;
    const int first = view * frames / views;
    const int end = std::min((view + 1) * frames / views, first + kMostFramesInView);
    for (int frame = first; frame < end; ++frame)
      clip.places.middleRows<2>(2 * view) += window.values.middleRows<2>(2 * frame) / (end - first);
    clip.seen.row(0).array() += (window.seen.row(0).array() > first).cast<int>();
    clip.seen.row(1).array() += (window.seen.row(1).array() >= end).cast<int>();
  }
  return clip;
}

Matrix whitened(const Matrix& coordinates, int dimension, float noise) {
  Matrix features = Matrix::Zero(dimension, coordinates.cols());
  // Directions that hold only rounding error must not be blown up into features.
  const float negligible = 1e-13F * coordinates.squaredNorm();
  for (int row = 0; row < coordinates.rows(); ++row) {
    const float square = coordinates.row(row).squaredNorm();
    if (square > negligible) features.row(row) = coordinates.row(row) / std::sqrt(square + noise);
  }
  return unitColumns(features);
}

}  // namespace escm::core

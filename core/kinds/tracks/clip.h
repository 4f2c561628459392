#pragma once

#include "core/features/windows.h"

namespace escm::core {

/// Centres tracks, gives them the spread of a picture of [-1, 1], and continues the broken ones.
Window normalisedTracks(Window window, const Monitor& monitor);

/// Normalised tracks in a few views. A view is the mean of consecutive frames, which a rigid body obeys as it
/// does each of them, with less noise.
struct Clip {
  static constexpr int kMostViews = 6;

  std::vector<int> points;
  /// x and y of each view, for each track.
  Matrix places;
  /// For each track, the first view and one past the last in all of whose frames it was seen.
  Eigen::Matrix2Xi seen;
  Eigen::ArrayXf shareSeen;

  int views() const { return static_cast<int>(places.rows()) / 2; }
  int size() const { return static_cast<int>(points.size()); }
};

Clip clipOf(std::span<const Window> windows, const Monitor& monitor);

/// Each singular direction scaled by s / sqrt(s^2 + noise), in unit columns of this dimension. With no noise
/// these are the right singular vectors. It takes the result of singularCoordinates.
Matrix whitened(const Matrix& coordinates, int dimension, float noise);

}  // namespace escm::core

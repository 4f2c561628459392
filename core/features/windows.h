#pragma once

#include <span>

#include "core/data/monitor.h"

namespace escm::core {

/// The measurements of the points present in some steps.
struct Window {
  /// Identities, rising.
  std::vector<int> points;
  /// (steps x channels) x points, step by step, with gaps filled.
  Matrix values;
  /// For each point, the first step and one past the last in which it was seen, within the window.
  Eigen::Matrix2Xi seen;
  int channels = 0;

  int steps() const { return static_cast<int>(values.rows()) / channels; }
  int size() const { return static_cast<int>(points.size()); }
};

/// Each channel's mean and deviation.
struct ChannelScale {
  Vector mean;
  Vector deviation;
};

/// One number for each point, such as its latitude.
struct Coordinate {
  const char* name;
  std::vector<double> values;
};

struct WindowRules {
  /// The steps in a window of the usual length.
  int length = 1;
  /// How many windows are known at the start. Each later one may be shaped only by itself and those before
  /// it.
  int known = 1;
  /// Whether the values are positions. A point is then present if it is seen twice, and otherwise if at all.
  bool moving = false;
  /// Fixed places of the points, if they have any.
  std::vector<Coordinate> places{};
};

struct Windows {
  std::vector<Window> windows;
  /// The data set's index of each identity.
  std::vector<int> origin;
  /// For each window, over the windows that it may know.
  std::vector<ChannelScale> scales;
  int known = 1;
  /// The number of values of a point in a window of the usual length.
  int rows = 0;
  std::vector<StepRange> ranges{};
  /// Coordinates x identities; no rows if the points have no fixed places.
  Matrix places{};
};

/// Consecutive windows of positions as one.
Window joinedTracks(std::span<const Window> windows);

/// Cuts a data set into windows, and gives its points identities that do not depend on the file's order:
/// by the window in which they appear, then by their places or their values.
Windows cutWindows(const Dataset& dataset, std::span<const StepRange> ranges, const WindowRules& rules,
                   const Monitor& monitor);

}  // namespace escm::core

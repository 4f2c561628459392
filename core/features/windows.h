#pragma once

#include <span>

#include "core/data/monitor.h"

namespace escm {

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

struct Windows {
  std::vector<Window> windows;
  /// The data set's index of each identity.
  std::vector<int> origin;
};

/// Cuts a data set into windows, and gives its points identities that do not depend on the file's order:
/// by the window in which they appear, then by their place on a grid or their values. A track is present if
/// it is seen twice, and any other point if it is seen at all.
Windows cutWindows(const Dataset& dataset, std::span<const StepRange> ranges, const Monitor& monitor);

}  // namespace escm

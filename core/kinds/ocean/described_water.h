#pragma once

#include <vector>

#include "core/cluster/classes.h"
#include "core/features/windows.h"

namespace escm::core {

/// Every cell of the known windows, as the points that classes are fitted to. Each is its mean over the
/// window, with every channel standardised, levels weighted by thickness, and then reduced to leading
/// components. It counts by area.
struct DescribedWater {
  /// With no classes yet: the channels, and the way from them to the components.
  Classes frame;
  WeightedPoints cells;
  /// The data set's point for each cell, and where each window's cells start; the last is their end.
  std::vector<int> points;
  std::vector<int> starts;
};

DescribedWater describeWater(const Dataset& dataset, const Windows& windows);

/// Channels x points.
Matrix meansOfWindow(const Window& window);

}  // namespace escm::core

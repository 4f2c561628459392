#pragma once

#include <span>
#include <vector>

#include "core/data/grid_geometry.h"

namespace escm::core {

struct Waypoint {
  double latitude = 0;
  double longitude = 0;
};

/// The stretch of a line, in kilometres from its start, that lies in one of the grid's points.
struct Station {
  int point = 0;
  double from = 0;
  double to = 0;
};

struct Section {
  /// In order. Land and cells without data leave gaps.
  std::vector<Station> stations;
  double length = 0;
};

/// The line runs straight in latitude and longitude, as it looks on the map.
Section sectionAlong(const GridGeometry& grid, std::span<const Waypoint> line);

}  // namespace escm::core

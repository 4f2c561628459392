#include "core/kinds/ocean/section.h"

#include <algorithm>
#include <cmath>

namespace escm::core {
namespace {

struct CellOutline {
  int point = 0;
  /// Longitude and latitude of the corners, in order round the cell.
  Eigen::Matrix<double, 2, 4> corners;
};

CellOutline outlineOfCell(const GridGeometry& grid, int point) {
  const auto [row, column] = grid.cells[point];
  CellOutline outline{point, {}};
  for (int corner = 0; corner < 4; ++corner) {
    const int up = row + corner / 2;
    const int right = column + (corner == 1 || corner == 2 ? 1 : 0);
    outline.corners.col(corner) << longitudeNear(grid.cornerLongitude(up, right),
                                                 grid.longitude(row, column)),
        grid.cornerLatitude(up, right);
  }
  return outline;
}

/// The shares of the way from start to end between which a line is inside a convex cell (Cyrus and Beck).
/// A line along an edge goes to one of the two cells.
Interval crossingOfCell(const CellOutline& cell, const Eigen::Vector2d& start, const Eigen::Vector2d& end) {
  const Eigen::Vector2d centre = cell.corners.rowwise().mean();
  Interval inside{0, 1};
  for (int corner = 0; corner < 4; ++corner) {
    const Eigen::Vector2d from = cell.corners.col(corner);
    const Eigen::Vector2d edge = cell.corners.col((corner + 1) % 4) - from;
    Eigen::Vector2d inward(-edge.y(), edge.x());
    if (inward.dot(centre - from) < 0) inward = -inward;
    const double depth = inward.dot(start + Eigen::Vector2d::Constant(1e-9) - from);
    const double rate = inward.dot(end - start);
    if (rate > 0) inside.from = std::max(inside.from, -depth / rate);
    if (rate < 0) inside.to = std::min(inside.to, -depth / rate);
    if (rate == 0 && depth < 0) return {};
  }
  return inside;
}

/// Kilometres from the start at even shares of the way.
std::vector<double> distancesAlong(const Eigen::Vector2d& start, const Eigen::Vector2d& end) {
  constexpr int kPieces = 512;
  std::vector<double> distances{0};
  Eigen::Vector3d last = unitVector(start.y(), start.x());
  for (int piece = 1; piece <= kPieces; ++piece) {
    const Eigen::Vector2d place = start + (end - start) * piece / kPieces;
    const Eigen::Vector3d here = unitVector(place.y(), place.x());
    distances.push_back(distances.back() + kEarthRadiusKm * (here - last).norm());
    last = here;
  }
  return distances;
}

}  // namespace

Section sectionAlong(const GridGeometry& grid, std::span<const Waypoint> line) {
  Section section;
  for (std::size_t leg = 1; leg < line.size(); ++leg) {
    const Eigen::Vector2d start(line[leg - 1].longitude, line[leg - 1].latitude);
    const Eigen::Vector2d end(line[leg].longitude, line[leg].latitude);
    if (start == end) continue;
    const std::vector<double> distances = distancesAlong(start, end);
    const auto kilometresAt = [&](double share) {
      const double at = share * static_cast<double>(distances.size() - 1);
      const std::size_t before = std::min(static_cast<std::size_t>(at), distances.size() - 2);
      return section.length + std::lerp(distances[before], distances[before + 1], at - before);
    };
    for (int point = 0; point < std::ssize(grid.cells); ++point) {
      CellOutline cell = outlineOfCell(grid, point);
      const double longitude = cell.corners.row(0).mean();
      cell.corners.row(0).array() += longitudeNear(longitude, (start.x() + end.x()) / 2) - longitude;
      if (const auto [from, to] = crossingOfCell(cell, start, end); to - from > 1e-6) {
        section.stations.push_back({point, kilometresAt(from), kilometresAt(to)});
      }
    }
    section.length += distances.back();
  }
  std::ranges::sort(section.stations, {}, &Station::from);
  return section;
}

}  // namespace escm::core

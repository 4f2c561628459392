#include "core/data/grid_geometry.h"

#include <Eigen/Geometry>
#include <algorithm>
#include <cmath>
#include <numbers>

namespace escm {
namespace {

constexpr double kRadiansPerDegree = std::numbers::pi / 180;

/// Van Oosterom and Strackee's formula.
double solidAngle(const Eigen::Vector3d& a, const Eigen::Vector3d& b, const Eigen::Vector3d& c) {
  return 2 * std::atan2(a.dot(b.cross(c)), 1 + a.dot(b) + b.dot(c) + c.dot(a));
}

double solidAngle(const GridGeometry& grid, GridCell cell) {
  const auto latitude = grid.cornerLatitude.block<2, 2>(cell.row, cell.column);
  const auto longitude = grid.cornerLongitude.block<2, 2>(cell.row, cell.column);
  if (!grid.curvilinear) {
    return (longitude(0, 1) - longitude(0, 0)) * kRadiansPerDegree *
           (std::sin(latitude(1, 0) * kRadiansPerDegree) - std::sin(latitude(0, 0) * kRadiansPerDegree));
  }
  const auto corner = [&](int up, int right) {
    return unitVector(latitude(up, right), longitude(up, right));
  };
  const Eigen::Vector3d first = corner(0, 0);
  const Eigen::Vector3d opposite = corner(1, 1);
  return solidAngle(first, corner(0, 1), opposite) + solidAngle(first, opposite, corner(1, 0));
}

}  // namespace

Eigen::Vector3d unitVector(double latitude, double longitude) {
  const double radius = std::cos(latitude * kRadiansPerDegree);
  return {radius * std::cos(longitude * kRadiansPerDegree), radius * std::sin(longitude * kRadiansPerDegree),
          std::sin(latitude * kRadiansPerDegree)};
}

double longitudeNear(double longitude, double other) {
  return longitude - 360 * std::floor((longitude - other + 180) / 360);
}

Eigen::ArrayXd cellAreas(const GridGeometry& grid) {
  Eigen::ArrayXd areas(grid.cells.size());
  for (Eigen::Index point = 0; point < areas.size(); ++point) {
    areas[point] = kEarthRadiusKm * kEarthRadiusKm * std::abs(solidAngle(grid, grid.cells[point]));
  }
  return areas;
}

double yearsAt(Date date) {
  return date.year + (date.month - 1 + (date.day - 1 + date.second / 86400.0) / 31) / 12;
}

int stepsInYear(const GridGeometry& grid) {
  const std::vector<Date>& dates = grid.dates;
  if (dates.size() < 2) return 0;
  double shortest = 1;
  for (std::size_t step = 1; step < dates.size(); ++step)
    shortest = std::min(shortest, yearsAt(dates[step]) - yearsAt(dates[step - 1]));
  const auto steps = std::ranges::count_if(
      dates, [&](Date date) { return yearsAt(date) < yearsAt(dates.front()) + 1 - shortest / 2; });
  return 2 * steps <= std::ssize(dates) ? static_cast<int>(steps) : 0;
}

Eigen::ArrayXXi pointsByCell(const GridGeometry& grid) {
  Eigen::ArrayXXi points = Eigen::ArrayXXi::Constant(grid.latitude.rows(), grid.latitude.cols(), -1);
  for (int point = 0; point < std::ssize(grid.cells); ++point)
    points(grid.cells[point].row, grid.cells[point].column) = point;
  return points;
}

}  // namespace escm

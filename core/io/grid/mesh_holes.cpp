#include "core/io/grid/mesh_holes.h"

#include <Eigen/LU>
#include <cmath>

namespace escm::io {
namespace {

/// NaN outside the mesh too.
Eigen::Vector2d storedPlace(const Mesh& mesh, int row, int column) {
  if (row < 0 || row >= mesh.rows || column < 0 || column >= mesh.columns) return {NAN, NAN};
  const std::size_t cell = std::size_t{1} * row * mesh.columns + column;
  return {mesh.latitudes[cell], mesh.longitudes[cell]};
}

/// Where a plane through the cells round a hole puts one of its cells, and the shorter side of a cell there.
struct PlaceEstimate {
  Eigen::Vector2d place{NAN, NAN};
  double spacing = NAN;
};

PlaceEstimate estimatePlace(const Mesh& mesh, int row, int column) {
  // The window widens until it holds more than a line of cells, as it may not along a strait.
  for (int reach = 1; reach <= 32; reach *= 2) {
    Eigen::Matrix3d normal = Eigen::Matrix3d::Zero();
    Eigen::Matrix<double, 3, 2> sums = Eigen::Matrix<double, 3, 2>::Zero();
    std::optional<double> meridian;
    for (int up = -reach; up <= reach; ++up) {
      for (int right = -reach; right <= reach; ++right) {
        const Eigen::Vector2d place = storedPlace(mesh, row + up, column + right);
        if (place.hasNaN()) continue;
        if (!meridian) meridian = place[1];
        const Eigen::Vector3d terms(1, up, right);
        normal += terms * terms.transpose();
        sums += terms * Eigen::RowVector2d(place[0], longitudeNear(place[1], *meridian));
      }
    }
    if (!meridian) break;
    if (normal.determinant() < 0.5) continue;
    const Eigen::Matrix<double, 3, 2> plane = normal.inverse() * sums;
    return {plane.row(0), std::min(plane.row(1).norm(), plane.row(2).norm())};
  }
  return {};
}

}  // namespace

void blankMeshHoles(Mesh& mesh) {
  std::vector<std::pair<std::size_t, double>> marked;
  for (std::size_t cell = 0; cell < mesh.latitudes.size(); ++cell) {
    double& latitude = mesh.latitudes[cell];
    double& longitude = mesh.longitudes[cell];
    const bool isMark = latitude == longitude && (latitude == 0 || latitude == -1);
    if (isMark) marked.emplace_back(cell, latitude);
    if (isMark || std::isnan(latitude + longitude)) latitude = longitude = NAN;
  }
  // Too few cells may be left to tell; then the marks stand.
  const bool tiny = mesh.latitudes.size() < marked.size() + 4 || std::min(mesh.rows, mesh.columns) == 1;
  std::erase_if(marked, [&](const auto& it) {
    const auto [cell, mark] = it;
    const auto [place, spacing] =
        estimatePlace(mesh, static_cast<int>(cell / mesh.columns), static_cast<int>(cell % mesh.columns));
    return !tiny && !(std::hypot(place[0] - mark, longitudeNear(place[1], mark) - mark) < spacing / 2);
  });
  for (const auto& [cell, mark] : marked) mesh.latitudes[cell] = mesh.longitudes[cell] = mark;
}

Eigen::Vector2d placeOfCell(const Mesh& mesh, int row, int column) {
  const Eigen::Vector2d place = storedPlace(mesh, row, column);
  return place.hasNaN() ? estimatePlace(mesh, row, column).place : place;
}

}  // namespace escm::io

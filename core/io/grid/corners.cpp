#include "core/io/grid/corners.h"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace escm {
namespace {

/// A cell's centre on the unit sphere, continued in a straight line beyond the mesh's edges.
Eigen::Vector3d centreVector(const Mesh& mesh, int row, int column) {
  if (row < 0 || row >= mesh.rows) {
    const int edge = std::clamp(row, 0, mesh.rows - 1);
    const int inner = std::clamp(2 * edge - row, 0, mesh.rows - 1);
    return 2 * centreVector(mesh, edge, column) - centreVector(mesh, inner, column);
  }
  if (column < 0 || column >= mesh.columns) {
    const int edge = std::clamp(column, 0, mesh.columns - 1);
    const int inner = std::clamp(2 * edge - column, 0, mesh.columns - 1);
    return 2 * centreVector(mesh, row, edge) - centreVector(mesh, row, inner);
  }
  const std::size_t cell = std::size_t{1} * row * mesh.columns + column;
  return unitVector(mesh.latitudes[cell], mesh.longitudes[cell]);
}

}  // namespace

void placeCorners(const Mesh& mesh, GridCell first, double middle, GridGeometry& grid) {
  constexpr double kDegrees = 180 / std::numbers::pi;
  const Eigen::Index columns = grid.latitude.cols() + 1;
  grid.cornerLatitude.resize(grid.latitude.rows() + 1, columns);
  grid.cornerLongitude.resizeLike(grid.cornerLatitude);
  const auto pairsOfRow = [&](int row) {
    Eigen::Matrix3Xd centres(3, columns + 1);
    for (int column = 0; column <= columns; ++column) {
      const Eigen::Vector3d centre = centreVector(mesh, first.row + row, first.column + column - 1);
      centres.col(column) = centre.hasNaN() ? Eigen::Vector3d::Zero() : centre;
    }
    return Eigen::Matrix3Xd(centres.leftCols(columns) + centres.rightCols(columns));
  };
  Eigen::Matrix3Xd below = pairsOfRow(-1);
  for (int row = 0; row < grid.cornerLatitude.rows(); ++row) {
    Eigen::Matrix3Xd above = pairsOfRow(row);
    for (int column = 0; column < columns; ++column) {
      const Eigen::Vector3d sum = below.col(column) + above.col(column);
      grid.cornerLatitude(row, column) = kDegrees * std::atan2(sum.z(), sum.head<2>().norm());
      grid.cornerLongitude(row, column) = longitudeNear(kDegrees * std::atan2(sum.y(), sum.x()), middle);
    }
    below = std::move(above);
  }
}

}  // namespace escm

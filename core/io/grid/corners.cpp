#include "core/io/grid/corners.h"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "core/io/grid/mesh_holes.h"

namespace escm::io {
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
  const Eigen::Vector2d place = placeOfCell(mesh, row, column);
  return unitVector(place[0], place[1]);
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
  // Corners deep in a hole belong to no cell. They go to a real place, so as not to stretch the map.
  Eigen::Index someRow = 0;
  Eigen::Index someColumn = 0;
  (grid.latitude + grid.longitude).isFinite().cast<int>().maxCoeff(&someRow, &someColumn);
  const Eigen::Vector3d somewhere =
      unitVector(grid.latitude(someRow, someColumn), grid.longitude(someRow, someColumn));
  Eigen::Matrix3Xd below = pairsOfRow(-1);
  for (int row = 0; row < grid.cornerLatitude.rows(); ++row) {
    Eigen::Matrix3Xd above = pairsOfRow(row);
    for (int column = 0; column < columns; ++column) {
      Eigen::Vector3d sum = below.col(column) + above.col(column);
      if (sum.isZero()) sum = somewhere;
      grid.cornerLatitude(row, column) = kDegrees * std::atan2(sum.z(), sum.head<2>().norm());
      grid.cornerLongitude(row, column) = longitudeNear(kDegrees * std::atan2(sum.y(), sum.x()), middle);
    }
    below = std::move(above);
  }
}

}  // namespace escm::io

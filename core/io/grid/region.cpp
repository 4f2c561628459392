#include "core/io/grid/region.h"

#include <algorithm>
#include <cmath>

#include "core/base/errors.h"
#include "core/io/grid/axis_cells.h"
#include "core/io/grid/corners.h"

namespace escm::io {
namespace {

/// In [0, 360), but a hair to the west counts as 0.
double degreesEast(double from, double to) {
  return longitudeNear(to - from + kSamePlace, 180) - kSamePlace;
}

double eastwardWidth(Interval box) {
  const double width = degreesEast(box.from, box.to);
  return box.to - box.from >= 360 || (width < kSamePlace && std::abs(box.to - box.from) > 1) ? 360 : width;
}

bool holdsLatitude(const Selection& selection, double latitude) {
  const auto [south, north] = selection.latitude.value_or(Interval{-91, 91});
  return latitude >= std::min(south, north) - kSamePlace && latitude <= std::max(south, north) + kSamePlace;
}

bool holdsLongitude(const Selection& selection, double longitude) {
  const Interval box = selection.longitude.value_or(Interval{0, 360});
  return degreesEast(box.from, longitude) <= eastwardWidth(box) + kSamePlace;
}

/// From the first cell in the box to the last.
template <typename Holds>
std::vector<AxisCell> spanning(std::vector<AxisCell> cells, Holds holds) {
  while (!cells.empty() && !holds(cells.back().centre)) cells.pop_back();
  cells.erase(cells.begin(), std::ranges::find_if(cells, holds, &AxisCell::centre));
  return cells;
}

[[noreturn]] void refuseEmptyBox(const FieldPart& part) {
  const auto [latitude, longitude] = extentOf(*part.mesh);
  throw Error("The box holds no cell of {}, which covers latitudes {:g} to {:g} and longitudes {:g} to {:g}.",
              part.file, latitude.from, latitude.to, longitude.from, longitude.to);
}

[[noreturn]] void refuseDifferentGrids(const FieldPart& first, const FieldPart& second) {
  throw Error(
      "The variables in {} have no cells in common, as their grids differ. Regrid one to the other, or "
      "choose one variable.",
      first.file == second.file ? first.file : first.file + " and " + second.file);
}

Region regularRegion(std::span<const FieldPart* const> parts, const Selection& selection) {
  const auto inLatitude = [&](double degrees) { return holdsLatitude(selection, degrees); };
  const auto inLongitude = [&](double degrees) { return holdsLongitude(selection, degrees); };
  std::optional<double> west;
  if (const auto& box = selection.longitude) {
    west = longitudeNear(box->from, 180);
    if (*west >= 180 && (box->from < 0 || *west + eastwardWidth(*box) > 360)) *west -= 360;
  }
  const auto rowsOf = [&](const Mesh& mesh) { return spanning(northward(mesh.latitudes), inLatitude); };
  const auto columnsOf = [&](const Mesh& mesh) {
    return spanning(eastward(mesh.longitudes, west), inLongitude);
  };
  std::vector<AxisCell> rows = rowsOf(*parts[0]->mesh);
  std::vector<AxisCell> columns = columnsOf(*parts[0]->mesh);
  if (rows.empty() || columns.empty()) refuseEmptyBox(*parts[0]);
  const double start = columns.front().centre - reachOf(columns.front());

  Region region;
  std::size_t most = 0;
  for (const FieldPart* part : parts) {
    const Mesh& mesh = *part->mesh;
    keepShared(rows, northward(mesh.latitudes));
    keepShared(columns, eastwardFrom(start, mesh.longitudes));
    if (rows.empty() || columns.empty()) refuseDifferentGrids(*parts[0], *part);
    most = std::max(most, rowsOf(mesh).size() * columnsOf(mesh).size());
  }
  region.trimmed = rows.size() * columns.size() < most;
  if (static_cast<double>(rows.size() * columns.size()) > kMostGridCells) {
    throw Error("The region of {} has {} x {} cells, and the limit is {:.0f}. Choose a smaller box.",
                parts[0]->file, rows.size(), columns.size(), kMostGridCells);
  }
  for (const FieldPart* part : parts) {
    region.patches[part->mesh.get()] = {indicesAt(rows, northward(part->mesh->latitudes)),
                                        indicesAt(columns, eastwardFrom(start, part->mesh->longitudes))};
  }
  for (std::size_t cell = 0; cell < rows.size() * columns.size(); ++cell) {
    region.inside.push_back(inLongitude(columns[cell % columns.size()].centre));
  }

  const auto [latitudes, latitudeEdges] = centresAndEdges(rows);
  const auto [longitudes, longitudeEdges] = centresAndEdges(columns);
  GridGeometry& grid = region.geometry;
  grid.latitude = latitudes.replicate(1, longitudes.size());
  grid.longitude = longitudes.transpose().replicate(latitudes.size(), 1);
  grid.cornerLatitude = latitudeEdges.max(-90).min(90).replicate(1, longitudeEdges.size());
  grid.cornerLongitude = longitudeEdges.transpose().replicate(latitudeEdges.size(), 1);
  return region;
}

Region curvilinearRegion(const FieldPart& part, const Selection& selection) {
  const Mesh& mesh = *part.mesh;
  const auto cellAt = [&](int row, int column) { return std::size_t{1} * row * mesh.columns + column; };
  const auto inBox = [&](std::size_t cell) {
    return holdsLatitude(selection, mesh.latitudes[cell]) && holdsLongitude(selection, mesh.longitudes[cell]);
  };
  GridCell first{mesh.rows, mesh.columns};
  GridCell last{-1, -1};
  for (int row = 0; row < mesh.rows; ++row) {
    for (int column = 0; column < mesh.columns; ++column) {
      if (!inBox(cellAt(row, column))) continue;
      first = {std::min(first.row, row), std::min(first.column, column)};
      last = {std::max(last.row, row), std::max(last.column, column)};
    }
  }
  if (last.row < 0) refuseEmptyBox(part);

  Region region;
  MeshPatch& patch = region.patches[&mesh];
  for (int row = first.row; row <= last.row; ++row) patch.rows.push_back(row);
  for (int column = first.column; column <= last.column; ++column) patch.columns.push_back(column);
  const auto& box = selection.longitude;
  const double middle = box ? box->from + eastwardWidth(*box) / 2 : middleLongitude(mesh.longitudes);
  GridGeometry& grid = region.geometry;
  grid.curvilinear = true;
  grid.latitude.resize(std::ssize(patch.rows), std::ssize(patch.columns));
  grid.longitude.resizeLike(grid.latitude);
  for (const int row : patch.rows) {
    for (const int column : patch.columns) {
      const std::size_t cell = cellAt(row, column);
      grid.latitude(row - first.row, column - first.column) = mesh.latitudes[cell];
      grid.longitude(row - first.row, column - first.column) = longitudeNear(mesh.longitudes[cell], middle);
      region.inside.push_back(inBox(cell));
    }
  }
  placeCorners(mesh, first, middle, grid);
  return region;
}

}  // namespace

Region cutRegion(std::span<const FieldPart* const> parts, const Selection& selection) {
  std::vector<const FieldPart*> distinct;
  for (const FieldPart* part : parts) {
    if (std::ranges::find(distinct, part->mesh, &FieldPart::mesh) != distinct.end()) continue;
    if (!distinct.empty() && (part->mesh->curvilinear || distinct[0]->mesh->curvilinear)) {
      refuseDifferentGrids(*distinct[0], *part);
    }
    distinct.push_back(part);
  }
  return distinct[0]->mesh->curvilinear ? curvilinearRegion(*distinct[0], selection)
                                        : regularRegion(distinct, selection);
}

std::pair<Interval, Interval> extentOf(const Mesh& mesh) {
  const auto rangeOf = [](const std::vector<double>& values, auto adjusted) {
    Interval range{1e9, -1e9};
    for (const double value : values)
      range = {std::fmin(range.from, adjusted(value)), std::fmax(range.to, adjusted(value))};
    return range;
  };
  const Interval latitude = rangeOf(mesh.latitudes, std::identity());
  if (mesh.curvilinear) {
    const double middle = middleLongitude(mesh.longitudes);
    return {latitude, rangeOf(mesh.longitudes, [middle](double it) { return longitudeNear(it, middle); })};
  }
  const std::vector<AxisCell> columns = eastward(mesh.longitudes, std::nullopt);
  return {latitude, {columns.front().centre, columns.back().centre}};
}

}  // namespace escm::io

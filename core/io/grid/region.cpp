#include "core/io/grid/region.h"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <numeric>

#include "core/base/errors.h"

namespace escm {
namespace {

/// Coordinates that were stored as floats differ by less than this.
constexpr double kSamePlace = 1e-4;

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

/// One row or column: its centre, its edges, and its index in the file.
struct AxisCell {
  double centre = 0;
  int index = 0;
  double low = 0;
  double high = 0;
};

/// Sorted, without repeats, each reaching half-way to its neighbours.
std::vector<AxisCell> withEdges(std::vector<AxisCell> cells) {
  std::ranges::stable_sort(cells, {}, &AxisCell::centre);
  const auto repeats =
      std::ranges::unique(cells, [](auto& a, auto& b) { return b.centre - a.centre < kSamePlace; });
  cells.erase(repeats.begin(), repeats.end());
  const std::size_t last = cells.size() - 1;
  const auto gapAfter = [&](std::size_t i) { return last == 0 ? 1 : cells[i + 1].centre - cells[i].centre; };
  for (std::size_t i = 0; i <= last; ++i) {
    cells[i].low = cells[i].centre - gapAfter(i == 0 ? 0 : i - 1) / 2;
    cells[i].high = cells[i].centre + gapAfter(i == last ? i - 1 : i) / 2;
  }
  return cells;
}

template <typename Centre>
std::vector<AxisCell> axisCells(const std::vector<double>& values, Centre centre) {
  std::vector<AxisCell> cells(values.size());
  for (std::size_t i = 0; i < cells.size(); ++i) cells[i] = {centre(values[i]), static_cast<int>(i)};
  return withEdges(std::move(cells));
}

std::vector<AxisCell> northward(const std::vector<double>& latitudes) {
  return axisCells(latitudes, std::identity());
}

std::vector<AxisCell> eastwardFrom(double west, const std::vector<double>& longitudes) {
  return axisCells(longitudes, [west](double it) { return longitudeNear(it, west - kSamePlace + 180); });
}

/// A regional grid starts after its widest gap. One that circles the globe starts at `start`, if given.
std::vector<AxisCell> eastward(const std::vector<double>& longitudes, std::optional<double> start) {
  double west = std::ranges::min(longitudes);
  std::vector<AxisCell> cells = eastwardFrom(west, longitudes);
  std::vector<std::pair<double, double>> gaps{{west + 360 - cells.back().centre, west}};
  for (std::size_t i = 1; i < cells.size(); ++i)
    gaps.emplace_back(cells[i].centre - cells[i - 1].centre, cells[i].centre);
  std::ranges::sort(gaps, std::greater());
  const bool circles = gaps.size() > 2 && gaps[0].first < 1.5 * gaps[1].first;
  west = circles ? start.value_or(west) : gaps[0].second;
  if (!circles && west >= 180 && west + 360 - gaps[0].first > 360) west -= 360;
  cells = eastwardFrom(west, longitudes);
  if (circles) {
    cells.back().high = std::midpoint(cells.back().centre, cells.front().centre + 360);
    cells.front().low = cells.back().high - 360;
  }
  return cells;
}

/// How far off another file's centre may be, and still be the same cell.
double reachOf(const AxisCell& cell) {
  return std::max(kSamePlace, 0.02 * std::min(cell.high - cell.centre, cell.centre - cell.low));
}

/// The file index of the cell at each centre, or -1.
std::vector<int> indicesAt(const std::vector<AxisCell>& wanted, const std::vector<AxisCell>& cells) {
  std::vector<int> indices;
  for (const AxisCell& cell : wanted) {
    const double reach = reachOf(cell);
    const auto found = std::ranges::lower_bound(cells, cell.centre - reach, {}, &AxisCell::centre);
    indices.push_back(found != cells.end() && found->centre <= cell.centre + reach ? found->index : -1);
  }
  return indices;
}

void keepShared(std::vector<AxisCell>& shared, const std::vector<AxisCell>& other) {
  const std::vector<int> indices = indicesAt(shared, other);
  std::vector<AxisCell> kept;
  for (std::size_t i = 0; i < shared.size(); ++i) {
    if (indices[i] >= 0) kept.push_back(shared[i]);
  }
  shared = std::move(kept);
}

/// From the first cell in the box to the last.
template <typename Holds>
std::vector<AxisCell> spanning(std::vector<AxisCell> cells, Holds holds) {
  while (!cells.empty() && !holds(cells.back().centre)) cells.pop_back();
  cells.erase(cells.begin(), std::ranges::find_if(cells, holds, &AxisCell::centre));
  return cells;
}

std::pair<Eigen::ArrayXd, Eigen::ArrayXd> centresAndEdges(const std::vector<AxisCell>& cells) {
  Eigen::ArrayXd centres(cells.size());
  Eigen::ArrayXd edges(cells.size() + 1);
  for (Eigen::Index i = 0; i < centres.size(); ++i) {
    centres[i] = cells[i].centre;
    edges[i] = i == 0 ? cells[i].low : std::midpoint(cells[i - 1].centre, cells[i].centre);
  }
  edges[centres.size()] = cells.back().high;
  return {centres, edges};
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

/// The middle of the longitudes that hold cells; 0 if they circle the globe.
double middleLongitude(const std::vector<double>& longitudes) {
  std::vector<double> used;
  std::vector<bool> seen(361);
  for (const double longitude : longitudes) {
    if (!std::isnan(longitude)) seen[static_cast<std::size_t>(longitudeNear(longitude, 180))] = true;
  }
  for (int degree = 0; degree < 360; ++degree) {
    if (seen[degree]) used.push_back(degree - (degree >= 180 ? 360 : 0) + 0.5);
  }
  const std::vector<AxisCell> cells = eastward(used, -180);
  return std::midpoint(cells.front().centre, cells.back().centre);
}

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

/// Each corner is the mean of the centres round it.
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

}  // namespace escm

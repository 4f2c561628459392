#include "core/io/grid/axis_cells.h"

#include <algorithm>
#include <cmath>
#include <functional>
#include <numeric>

#include "core/data/grid_geometry.h"

namespace escm::io {
namespace {

/// Sorted, without repeats, each reaching half-way to its neighbours.
std::vector<AxisCell> withEdges(std::vector<AxisCell> cells) {
  std::ranges::stable_sort(cells, {}, &AxisCell::centre);
  const auto samePlace = [](const AxisCell& a, const AxisCell& b) {
    return b.centre - a.centre < kSamePlace;
  };
  cells.erase(std::unique(cells.begin(), cells.end(), samePlace), cells.end());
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

}  // namespace

std::vector<AxisCell> northward(const std::vector<double>& latitudes) {
  return axisCells(latitudes, std::identity());
}

std::vector<AxisCell> eastwardFrom(double west, const std::vector<double>& longitudes) {
  return axisCells(longitudes, [west](double it) { return longitudeNear(it, west - kSamePlace + 180); });
}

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

double reachOf(const AxisCell& cell) {
  return std::max(kSamePlace, 0.02 * std::min(cell.high - cell.centre, cell.centre - cell.low));
}

std::vector<int> indicesAt(const std::vector<AxisCell>& wanted, const std::vector<AxisCell>& cells) {
  std::vector<int> indices;
  indices.reserve(wanted.size());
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

}  // namespace escm::io

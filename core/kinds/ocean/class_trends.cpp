#include "core/kinds/ocean/class_trends.h"

#include <algorithm>

#include "core/kinds/ocean/census.h"

namespace escm::core {
namespace {

/// Classes x 2: the northern and southern boundaries. Coasts and the box's edges are none, as they cannot
/// move.
Eigen::ArrayX2d boundaryLatitudes(const GridGeometry& grid, const Eigen::ArrayXXi& points,
                                  const Labels& labels, int clusters) {
  Eigen::ArrayX2d sums = Eigen::ArrayX2d::Zero(clusters, 2);
  Eigen::ArrayX2d lengths = sums;
  for (int point = 0; point < std::ssize(labels); ++point) {
    const auto [row, column] = grid.cells[point];
    const int next = row + 1 < points.rows() ? points(row + 1, column) : -1;
    if (next < 0 || labels[point] == labels[next] || labels[point] == kNoLabel || labels[next] == kNoLabel)
      continue;
    const auto latitudes = grid.cornerLatitude.row(row + 1).segment<2>(column);
    const auto longitudes = grid.cornerLongitude.row(row + 1).segment<2>(column);
    const double length =
        (unitVector(latitudes[0], longitudes[0]) - unitVector(latitudes[1], longitudes[1])).norm();
    const int side = grid.latitude(row + 1, column) > grid.latitude(row, column) ? 0 : 1;
    for (const auto& [label, edge] : {std::pair(labels[point], side), {labels[next], 1 - side}}) {
      sums(label, edge) += length * latitudes.mean();
      lengths(label, edge) += length;
    }
  }
  return sums / lengths;
}

}  // namespace

ClassTrends classTrends(const Dataset& dataset, const Result& result) {
  const GridGeometry& grid = dataset.as<GridGeometry>();
  const Census census = takeCensus(dataset, result.snapshots, result.clusters);
  const auto count = static_cast<int>(result.snapshots.size());
  ClassTrends found{grid.dates.empty() ? "window" : "decade", Eigen::ArrayXd::LinSpaced(count, 1, count)};

  std::vector<CensusMeasure> measures = meanProperties(dataset);
  if (!std::isnan(census[0][0].volume))
    measures.insert(measures.begin(), {"Volume", "km³", &CensusEntry::volume});
  measures.insert(measures.begin(), {"Area", "km²", &CensusEntry::area});
  for (const CensusMeasure& measure : measures) {
    Eigen::ArrayXXd values(count, result.clusters);
    for (int t = 0; t < count; ++t) std::ranges::transform(census[t], values.row(t).begin(), measure.of);
    found.measures.push_back({measure.name, measure.unit, values});
  }

  const Eigen::ArrayXXi points = pointsByCell(grid);
  Eigen::ArrayXXd north(count, result.clusters);
  Eigen::ArrayXXd south(count, result.clusters);
  for (int t = 0; t < count; ++t) {
    const SnapshotResult& snapshot = result.snapshots[t];
    const Eigen::ArrayX2d edges = boundaryLatitudes(grid, points, snapshot.labels, result.clusters);
    north.row(t) = edges.col(0);
    south.row(t) = edges.col(1);
    if (!grid.dates.empty())
      found.times[t] =
          (yearsAt(grid.dates[snapshot.steps.first]) + yearsAt(grid.dates[snapshot.steps.end() - 1])) / 20;
  }
  found.measures.push_back({"Northern boundary", "°N", north});
  found.measures.push_back({"Southern boundary", "°N", south});
  for (TrendingMeasure& measure : found.measures) {
    for (const auto series : measure.values.colwise()) measure.trends.push_back(trendOf(found.times, series));
  }
  return found;
}

std::string cautionOnTrends(const Dataset& dataset, const Result& result) {
  const GridGeometry& grid = dataset.as<GridGeometry>();
  const int year = stepsInYear(grid);
  if (!result.classes)
    return "The classes are made afresh in each window, so a trend may be one of their definition.";
  if (!grid.dates.empty() && (year == 0 || result.snapshots.front().steps.count % year != 0))
    return "The windows are not whole years, so the seasons enter these trends.";
  return {};
}

}  // namespace escm::core

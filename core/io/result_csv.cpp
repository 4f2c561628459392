#include <fmt/compile.h>

#include <algorithm>
#include <iterator>

#include "core/io/csv_cell.h"
#include "core/io/result_text.h"
#include "core/kinds/kind.h"

namespace escm::io {
namespace {

/// For each point, the cells that say where or what it is, each after its comma.
std::vector<std::string> pointCells(const Dataset& dataset, std::span<const core::Coordinate> places) {
  std::vector<std::string> cells(dataset.pointCount());
  for (int point = 0; point < dataset.pointCount(); ++point) {
    for (const core::Coordinate& place : places) cells[point] += fmt::format(",{:.7g}", place.values[point]);
    if (!dataset.pointNames.empty()) cells[point] += ',' + csvCell(dataset.pointNames[point]);
  }
  return cells;
}

}  // namespace

std::string resultCsv(const Dataset& dataset, const Result& result, std::span<const std::string> classNames) {
  const bool named = std::ranges::any_of(classNames, [](const std::string& name) { return !name.empty(); });
  const std::vector<core::Coordinate> places = core::placesOf(dataset);
  std::string placeNames;
  for (const core::Coordinate& place : places) placeNames += std::string(",") + place.name;
  std::string text =
      fmt::format("snapshot,point,label,confidence{}{}{}{}{}\n", placeNames,
                  dataset.pointNames.empty() ? "" : ",id", named ? ",class" : "",
                  dataset.simulated ? ",simulated" : "", hasProbabilities(result) ? ",probability" : "");
  const std::vector<std::string> ofPoint = pointCells(dataset, places);
  std::vector<std::string> ofLabel(result.clusters);
  for (std::size_t label = 0; label < ofLabel.size(); ++label) {
    if (named) ofLabel[label] = ',' + csvCell(label < classNames.size() ? classNames[label] : "");
    if (dataset.simulated) ofLabel[label] += ",1";
  }
  for (std::size_t index = 0; index < result.snapshots.size(); ++index) {
    const SnapshotResult& snapshot = result.snapshots[index];
    for (int point = 0; point < dataset.pointCount(); ++point) {
      const int label = snapshot.labels[point];
      if (label == kNoLabel) continue;
      fmt::format_to(std::back_inserter(text), FMT_COMPILE("{},{},{},{:.4f}{}{}"), index + 1, point + 1,
                     label + 1, snapshot.confidence[point], ofPoint[point], ofLabel[label]);
      if (snapshot.probabilities.size() > 0)
        fmt::format_to(std::back_inserter(text), FMT_COMPILE(",{:.4f}"),
                       snapshot.probabilities(label, point));
      text += '\n';
    }
  }
  return text;
}

}  // namespace escm::io

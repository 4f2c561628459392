#include "core/io/grid/census_writer.h"

#include <fmt/format.h>

#include <cmath>

#include "core/base/atomic_file.h"
#include "core/io/csv_cell.h"
#include "core/kinds/ocean/census.h"
#include "core/kinds/ocean/water.h"

namespace escm::io {
namespace {

std::string censusNumber(double value) {
  return std::isnan(value) ? "" : fmt::format("{:.7g}", value);
}

std::string censusStep(const Dataset& dataset, int step) {
  const auto* grid = std::get_if<GridGeometry>(&dataset.geometry);
  if (!grid || grid->dates.empty()) {
    return dataset.stepNames.empty() ? std::to_string(step + 1) : csvCell(dataset.stepNames[step]);
  }
  const Date date = grid->dates[step];
  return fmt::format("{:04}-{:02}", date.year, date.month) +
         (grid->monthly ? "" : fmt::format("-{:02}", date.day));
}

}  // namespace

void writeCensus(const std::filesystem::path& target, const Dataset& dataset, const Result& result,
                 std::span<const std::string> classNames) {
  const bool hasWater = !core::waterLevels(dataset).empty();
  std::vector<std::string> row{"snapshot", "from", "to", "label", "name", "points"};
  std::string text;
  const auto endRow = [&] {
    text += fmt::format("{}\n", fmt::join(row, ","));
    row.clear();
  };
  if (dataset.is<GridGeometry>()) row.emplace_back("area_km2");
  for (int channel = 0; channel < std::ssize(dataset.channels); ++channel) {
    const std::string& unit = dataset.channels[channel].unit;
    row.push_back(csvCell(core::channelTitle(dataset, channel) +
                          (unit.empty() ? "" : " (" + (unit == "°C" ? "degC" : unit) + ")")));
  }
  if (hasWater) row.insert(row.end(), {"theta0 (degC)", "density sigma0 (kg/m3)"});
  if (dataset.simulated) row.emplace_back("data");
  endRow();

  const core::Census census = core::takeCensus(dataset, result.snapshots, result.clusters);
  for (std::size_t snapshot = 0; snapshot < census.size(); ++snapshot) {
    const StepRange steps = result.snapshots[snapshot].steps;
    for (int label = 0; label < result.clusters; ++label) {
      const core::CensusEntry& entry = census[snapshot][label];
      row = {std::to_string(snapshot + 1),
             censusStep(dataset, steps.first),
             censusStep(dataset, steps.end() - 1),
             std::to_string(label + 1),
             label < std::ssize(classNames) ? csvCell(classNames[label]) : "",
             std::to_string(entry.points)};
      if (dataset.is<GridGeometry>()) row.push_back(fmt::format("{:.9g}", entry.area));
      for (const double mean : entry.means) row.push_back(censusNumber(mean));
      if (hasWater)
        row.insert(row.end(), {censusNumber(entry.potentialTemperature), censusNumber(entry.density)});
      if (dataset.simulated) row.emplace_back("simulated");
      endRow();
    }
  }
  saveBytes(target, text);
}

}  // namespace escm::io

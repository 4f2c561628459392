#include "core/io/grid/census_writer.h"

#include <fmt/format.h>

#include <cmath>
#include <map>

#include "core/base/atomic_file.h"
#include "core/io/csv_cell.h"
#include "core/kinds/ocean/census.h"
#include "core/kinds/ocean/class_trends.h"
#include "core/kinds/ocean/levels.h"
#include "core/kinds/ocean/water.h"

namespace escm::io {
namespace {

std::string censusNumber(double value) {
  return std::isnan(value) ? "" : fmt::format("{:.7g}", value);
}

/// In ASCII where that is at hand, for scripts.
std::string plainText(const std::string& text) {
  const std::map<std::string, std::string> plain{{"°C", "degC"},     {"θ", "theta0"}, {"σ₀", "sigma0"},
                                                 {"kg/m³", "kg/m3"}, {"km²", "km2"},  {"km³", "km3"},
                                                 {"°N", "degN"}};
  return plain.contains(text) ? plain.at(text) : text;
}

std::string plainMeasureName(const std::string& name, const std::string& unit) {
  return plainText(name) + (unit.empty() ? "" : " (" + plainText(unit) + ")");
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
    row.push_back(
        csvCell(plainMeasureName(core::channelTitle(dataset, channel), dataset.channels[channel].unit)));
  }
  if (hasWater) row.insert(row.end(), {"theta0 (degC)", "density sigma0 (kg/m3)"});
  // After the columns that a single level has too.
  const bool layered =
      dataset.is<GridGeometry>() && !core::layerThicknesses(dataset.as<GridGeometry>()).empty();
  const std::vector<core::CensusMeasure> depthMeans =
      layered ? core::meanProperties(dataset) : std::vector<core::CensusMeasure>();
  if (layered) row.emplace_back("volume_km3");
  for (const core::CensusMeasure& mean : depthMeans)
    row.push_back(csvCell("depth mean of " + plainMeasureName(mean.name, mean.unit)));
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
      if (layered) row.push_back(fmt::format("{:.9g}", entry.volume));
      for (const core::CensusMeasure& mean : depthMeans) row.push_back(censusNumber(mean.of(entry)));
      if (dataset.simulated) row.emplace_back("simulated");
      endRow();
    }
  }
  saveBytes(target, text);
}

void writeTrends(const std::filesystem::path& target, const Dataset& dataset, const Result& result,
                 std::span<const std::string> classNames) {
  const core::ClassTrends trends = core::classTrends(dataset, result);
  std::string text =
      fmt::format("label,name,quantity,unit,per,mean,trend,low95,high95,significant,windows{}\n",
                  dataset.simulated ? ",data" : "");
  for (int label = 0; label < result.clusters; ++label) {
    for (const core::TrendingMeasure& measure : trends.measures) {
      const core::Trend& trend = measure.trends[label];
      if (trend.count == 0) continue;
      text += fmt::format("{},{},{},{},{},{},{},{},{},{:d},{}{}\n", label + 1,
                          label < std::ssize(classNames) ? csvCell(classNames[label]) : "",
                          csvCell(plainText(measure.name)), csvCell(plainText(measure.unit)), trends.per,
                          censusNumber(trend.mean), censusNumber(trend.slope),
                          censusNumber(trend.slope - trend.margin), censusNumber(trend.slope + trend.margin),
                          trend.significant(), trend.count, dataset.simulated ? ",simulated" : "");
    }
  }
  saveBytes(target, text);
}

}  // namespace escm::io

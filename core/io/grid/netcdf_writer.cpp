#include "core/io/grid/netcdf_writer.h"

#include <fmt/format.h>
#include <gdal_priv.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>

#include "core/base/atomic_file.h"
#include "core/base/errors.h"
#include "core/base/text.h"
#include "core/data/option_table.h"
#include "core/io/command_line.h"
#include "core/io/grid/calendar.h"
#include "core/io/grid/class_file.h"
#include "core/io/grid/gdal_scope.h"
#include "core/io/grid/grid_files.h"
#include "core/io/grid/netcdf_draft.h"
#include "core/kinds/kind.h"
#include "core/kinds/ocean/levels.h"

namespace escm::io {
namespace {

constexpr double kNoValueInFile = -1;

/// Whole months for a monthly record; otherwise half-way to the neighbouring steps.
std::array<std::int64_t, 2> secondsCovered(const GridGeometry& grid, StepRange steps) {
  const Calendar calendar(grid.calendar);
  const int last = static_cast<int>(grid.dates.size()) - 1;
  if ((grid.monthly || !grid.selection.months.empty()) && last > 0 &&
      monthNumber(grid.dates[0]) != monthNumber(grid.dates[1])) {
    return {calendar.secondsOf(firstOfMonth(monthNumber(grid.dates[steps.first]))),
            calendar.secondsOf(firstOfMonth(monthNumber(grid.dates[steps.end() - 1]) + 1))};
  }
  const auto at = [&](int step) { return calendar.secondsOf(grid.dates[std::clamp(step, 0, last)]); };
  const auto halfGapBefore = [&](int step) {
    const int inner = std::max(1, std::min(step, last));
    return (at(inner) - at(inner - 1)) / 2;
  };
  return {at(steps.first) - halfGapBefore(steps.first), at(steps.end() - 1) + halfGapBefore(steps.end())};
}

void addTimeAxis(NetcdfDraft& file, const GdalDimensions& timeAndEnds, const GridGeometry& grid,
                 const Result& result) {
  const bool dated = !grid.dates.empty();
  const Date origin{dated ? grid.dates.front().year : 0};
  const std::int64_t start = Calendar(grid.calendar).secondsOf(origin);
  std::vector<double> middles;
  std::vector<double> bounds;
  for (const SnapshotResult& snapshot : result.snapshots) {
    if (dated) {
      for (const std::int64_t end : secondsCovered(grid, snapshot.steps)) {
        bounds.push_back(static_cast<double>(end - start) / kSecondsPerDay);
      }
    } else {
      bounds.insert(bounds.end(), {snapshot.steps.first + 0.5, snapshot.steps.end() + 0.5});
    }
    middles.push_back(std::midpoint(bounds.end()[-2], bounds.back()));
  }
  TextAttributes attributes{{"long_name", "step of the input, which has no dates"}, {"units", "1"}};
  if (dated) {
    attributes = {
        {"standard_name", "time"},
        {"units", fmt::format("days since {:04}-01-01 00:00:00", origin.year)},
        {"calendar", origin.year == 0 && grid.calendar == "standard" ? "proleptic_gregorian" : grid.calendar},
        {"axis", "T"}};
  }
  attributes.emplace_back("bounds", "time_bnds");
  file.add("time", {timeAndEnds[0]}, middles, attributes);
  file.add("time_bnds", timeAndEnds, bounds);
}

std::vector<double> rowByRow(const Eigen::ArrayXXd& values) {
  const auto flat = values.reshaped<Eigen::RowMajor>();
  return {flat.begin(), flat.end()};
}

/// Both ends of each cell along an axis, or the four corners of each cell of a curvilinear grid.
std::vector<double> cellBounds(const Eigen::ArrayXXd& corners) {
  std::vector<double> bounds;
  for (Eigen::Index row = 0; row + 1 < corners.rows(); ++row) {
    if (corners.cols() == 1) bounds.insert(bounds.end(), {corners(row, 0), corners(row + 1, 0)});
    for (Eigen::Index column = 0; column + 1 < corners.cols(); ++column) {
      bounds.insert(bounds.end(), {corners(row, column), corners(row, column + 1),
                                   corners(row + 1, column + 1), corners(row + 1, column)});
    }
  }
  return bounds;
}

/// Returns the dimensions of rows and columns.
GdalDimensions addPlaces(NetcdfDraft& file, const std::shared_ptr<GDALDimension>& ends,
                         const GridGeometry& grid) {
  const auto rows = file.dimension(grid.curvilinear ? "y" : "lat", grid.latitude.rows());
  const auto columns = file.dimension(grid.curvilinear ? "x" : "lon", grid.latitude.cols());
  const auto vertices = grid.curvilinear ? file.dimension("vertex", 4) : ends;
  const auto add = [&](const std::string& name, GdalDimensions along, const Eigen::ArrayXXd& centres,
                       const Eigen::ArrayXXd& corners) {
    const bool north = name == "lat";
    file.add(name, along, rowByRow(centres),
             {{"standard_name", north ? "latitude" : "longitude"},
              {"units", north ? "degrees_north" : "degrees_east"},
              {"axis", grid.curvilinear ? "" : (north ? "Y" : "X")},
              {"bounds", name + "_bnds"}});
    along.push_back(vertices);
    file.add(name + "_bnds", along, cellBounds(corners));
  };
  if (grid.curvilinear) {
    add("lat", {rows, columns}, grid.latitude, grid.cornerLatitude);
    add("lon", {rows, columns}, grid.longitude, grid.cornerLongitude);
  } else {
    add("lat", {rows}, grid.latitude.col(0), grid.cornerLatitude.col(0));
    add("lon", {columns}, grid.longitude.row(0), grid.cornerLongitude.row(0).transpose());
    file.add("crs", {}, {0}, {{"grid_mapping_name", "latitude_longitude"}}, GDT_Int32);
  }
  return {rows, columns};
}

/// Returns the names for the maps' `coordinates` attribute.
std::string addLevel(NetcdfDraft& file, const GridGeometry& grid) {
  std::string coordinates = grid.curvilinear ? "lat lon" : "";
  if (grid.selection.levels.size() != 1 || !core::isDepthUnit(grid.levelUnit)) return coordinates;
  const bool depth = grid.levelUnit == "m";
  const std::string name = depth ? "depth" : "pressure";
  file.add(name, {}, grid.selection.levels,
           {{"standard_name", depth ? "depth" : "sea_water_pressure_due_to_sea_water"},
            {"units", grid.levelUnit},
            {"positive", "down"}});
  return coordinates.empty() ? name : coordinates + " " + name;
}

/// One word for each class, in the characters that CF allows and the letters of other scripts.
std::string flagMeanings(int clusters, std::span<const std::string> names) {
  std::vector<std::string> words;
  for (int label = 0; label < clusters; ++label) {
    std::string word = label < std::ssize(names) ? names[label] : "";
    std::ranges::replace_if(
        word,
        [](unsigned char c) {
          constexpr std::string_view kAllowed = "0123456789-.+@";
          return c < 128 && ((c | 32) < 'a' || (c | 32) > 'z') &&
                 kAllowed.find(static_cast<char>(c)) == std::string_view::npos;
        },
        '_');
    words.push_back(word.empty() ? fmt::format("class_{}", label + 1) : word);
  }
  return fmt::to_string(fmt::join(words, " "));
}

/// Values for each snapshot and point, laid out on the grid.
void addMapsOf(const Dataset& dataset, const Result& result,
               const std::function<double(const SnapshotResult&, int point)>& valueOf,
               std::vector<double>& maps) {
  const GridGeometry& grid = dataset.as<GridGeometry>();
  for (const SnapshotResult& snapshot : result.snapshots) {
    const std::size_t start = maps.size();
    maps.resize(start + grid.latitude.size(), kNoValueInFile);
    for (int point = 0; point < dataset.pointCount(); ++point) {
      const auto [row, column] = grid.cells[point];
      if (snapshot.labels[point] != kNoLabel)
        maps[start + row * grid.latitude.cols() + column] = valueOf(snapshot, point);
    }
  }
}

void addMaps(NetcdfDraft& file, const std::shared_ptr<GDALDimension>& classes,
             const GdalDimensions& dimensions, const Dataset& dataset, const Result& result,
             std::span<const std::string> classNames) {
  const GridGeometry& grid = dataset.as<GridGeometry>();
  std::vector<double> labels;
  std::vector<double> confidence;
  addMapsOf(
      dataset, result, [](const SnapshotResult& snapshot, int point) { return snapshot.labels[point] + 1; },
      labels);
  addMapsOf(
      dataset, result, [](const SnapshotResult& snapshot, int point) { return snapshot.confidence[point]; },
      confidence);
  const TextAttributes placing{{"coordinates", addLevel(file, grid)},
                               {"grid_mapping", grid.curvilinear ? "" : "crs"}};
  const std::string caveat = dataset.simulated ? " (simulated data)" : "";
  GDALMDArray& label = file.add("label", dimensions, std::move(labels),
                                {{"long_name", "class" + caveat},
                                 {"flag_meanings", flagMeanings(result.clusters, classNames)},
                                 {"ancillary_variables", "confidence"}},
                                GDT_Int16);
  std::vector<double> numbers(result.clusters);
  std::iota(numbers.begin(), numbers.end(), 1);
  const auto flags = gdalChecked(label.CreateAttribute("flag_values", {numbers.size()}, label.GetDataType()));
  gdalChecked(flags->Write(numbers.data(), numbers.size()));
  GDALMDArray& certainty = file.add(
      "confidence", dimensions, std::move(confidence),
      {{"long_name", "confidence in the class, from 0 on a boundary to 1"}, {"units", "1"}}, GDT_Float32);
  file.add("class", {classes}, numbers, {{"long_name", "class number"}}, GDT_Int16);
  std::vector maps{&label, &certainty};
  if (hasProbabilities(result)) {
    std::vector<double> chances;
    for (int each = 0; each < result.clusters; ++each)
      addMapsOf(
          dataset, result,
          [each](const SnapshotResult& snapshot, int point) { return snapshot.probabilities(each, point); },
          chances);
    maps.push_back(&file.add("probability", {classes, dimensions[0], dimensions[1], dimensions[2]},
                             std::move(chances), {{"long_name", "probability of the class"}, {"units", "1"}},
                             GDT_Float32));
  }
  for (GDALMDArray* map : maps) {
    putAttributes(*map, placing);
    gdalChecked(map->SetNoDataValue(kNoValueInFile));
  }
}

TextAttributes provenanceOf(const Dataset& dataset, const Result& result) {
  TextAttributes attributes{
      {"source", fmt::format("{} {}", kResultSource, ESCM_VERSION)},
      {"title", fmt::format("Classes of {}{}", dataset.name, dataset.simulated ? " (simulated data)" : "")},

      {"history", runCommandLine(dataset, result.options)},
      {"inputs", fmt::to_string(fmt::join(dataset.inputs, "\n"))},
      {"acknowledgement", dataset.credit},
      {"comment", fmt::to_string(fmt::join(dataset.notes, " "))}};
  Options used = result.used;
  used.selection = dataset.as<GridGeometry>().selection;
  for (const OptionSpec& option : optionTable()) {
    if (!core::kindOf(dataset).takes(option) && !core::methodOf(used).takes(option)) continue;
    std::string name(option.name);
    std::ranges::replace(name, '-', '_');
    attributes.emplace_back("option_" + name, option.get(used));
  }
  return attributes;
}

}  // namespace

void writeNetcdf(const std::filesystem::path& target, const Dataset& dataset, const Result& result,
                 std::span<const std::string> classNames) {
  writeAtomically(target, [&](const std::filesystem::path& temporary) {
    const GridGeometry& grid = dataset.as<GridGeometry>();
    const GdalScope gdal;
    NetcdfDraft file(temporary);
    putAttributes(file.root(), provenanceOf(dataset, result));
    {
      const auto time = file.dimension("time", std::ssize(result.snapshots));
      const auto ends = file.dimension("nv", 2);
      addTimeAxis(file, {time, ends}, grid, result);
      const GdalDimensions places = addPlaces(file, ends, grid);
      const auto classes = file.dimension("class", result.clusters);
      addMaps(file, classes, {time, places[0], places[1]}, dataset, result, classNames);
      if (result.classes) addClasses(file, classes, *result.classes);
    }
    file.finish();
    // A full disk may show only on closing.
    gdalChecked(CPLGetLastErrorType() < CE_Failure);
  });
}

}  // namespace escm::io

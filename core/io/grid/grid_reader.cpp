#include "core/io/grid/grid_reader.h"

#include <fmt/format.h>

#include <algorithm>
#include <atomic>
#include <cmath>
#include <limits>

#include "core/base/memory.h"
#include "core/base/parallel.h"
#include "core/io/grid/class_file.h"
#include "core/io/grid/grid_files.h"
#include "core/io/grid/slices.h"
#include "core/io/grid/subset.h"
#include "core/kinds/kind.h"
#include "core/kinds/ocean/water.h"

namespace escm::io {
namespace {

Channel channelOfField(const Field& field, bool plainNameIsClear) {
  Channel channel{field.name, field.meaning.unit, field.meaning.quantity};
  if (channel.quantity == Quantity::Other) return channel;
  channel.unit = core::isTemperature(channel.quantity) ? "°C" : "";
  if (!plainNameIsClear) return channel;
  channel.name = channel.quantity == Quantity::Salinity               ? "Salinity"
                 : channel.quantity == Quantity::PotentialTemperature ? "Potential temperature"
                                                                      : "Temperature";
  return channel;
}

std::vector<Channel> channelsOfSubset(const Subset& subset) {
  std::vector<Channel> channels;
  for (int at = 0; at < std::ssize(subset.fields); ++at) {
    const Field* field = subset.fields[at];
    const auto alike = [&](const Field* it) { return it->meaning.quantity == field->meaning.quantity; };
    Channel channel = channelOfField(*field, std::ranges::count_if(subset.fields, alike) == 1);
    if (field->meaning.conservative && !salinityToConvert(subset, at) && channel.name != field->name)
      channel.name = "Conservative Temperature";
    if (!hasLevels(*field)) {
      channels.push_back(channel);
      continue;
    }
    for (const double level : subset.levels) {
      channel.level = level;
      channels.push_back(channel);
    }
  }
  return channels;
}

std::string whatWasRead(const Subset& subset) {
  std::vector<std::string> names;
  for (const Field* field : subset.fields) {
    const Quantity quantity = field->meaning.quantity;
    names.push_back(field->name + (field->baseline ? " (mean plus anomaly)" : ""));
    if (quantity == Quantity::InSituTemperature) names.back() += " as in-situ temperature";
    if (quantity == Quantity::PotentialTemperature)
      names.back() +=
          field->meaning.conservative ? " as Conservative Temperature" : " as potential temperature";
    if (quantity == Quantity::Salinity) names.back() += " as practical salinity";
  }
  return fmt::format("Read {}.", fmt::join(names, " and "));
}

/// Fills the steps with a column for every cell of the region's rectangle.
void readAllCells(const Subset& subset, Dataset& dataset, const Monitor& monitor) {
  const int steps = subset.timeline.size();
  const auto channels = std::ssize(dataset.channels);
  const auto cells = std::ssize(subset.region.inside);
  requireMemory(4.0 * steps * channels * cells,
                fmt::format("Reading {} cells at {} steps from {}", cells, steps, dataset.name),
                "Choose a smaller box, fewer levels or fewer dates.");
  dataset.steps.resize(steps);
  for (Matrix& step : dataset.steps) step.resize(channels, cells);
  std::vector<ReadingNotes> notes(subset.fields.size());
  std::atomic<int> done = 0;
  parallelFor(static_cast<int>(subset.fields.size()), [&](int field) {
    const int first = firstChannel(subset, field);
    const auto store = [&](int step, int level, std::span<float> values) {
      monitor.report("Reading", done++, static_cast<int>(steps * channels));
      dataset.steps[step].row(first + level) = Eigen::Map<Eigen::RowVectorXf>(values.data(), cells);
    };
    readField(subset, field, {0, steps}, subset.levels, store, notes[field]);
  });
  for (const ReadingNotes& ofField : notes)
    dataset.notes.insert(dataset.notes.end(), ofField.begin(), ofField.end());
}

/// The cells that are in the box and have every channel at some step. Steps that lack a channel are blanked.
std::vector<int> cellsWithData(const Region& region, Dataset& dataset, const Monitor& monitor) {
  const int cells = static_cast<int>(region.inside.size());
  std::vector<int> seen(cells);
  std::vector<char> partial(cells);
  std::vector<char> nonzero(cells);
  for (Matrix& step : dataset.steps) {
    monitor.checkStop();
    for (int cell = 0; cell < cells; ++cell) {
      const std::span<float> values(&step(0, cell), step.rows());
      const auto missing = std::ranges::count_if(values, [](float value) { return std::isnan(value); });
      if (missing == 0) {
        ++seen[cell];
        nonzero[cell] |= static_cast<char>(values[0] != 0);
      } else if (missing < std::ssize(values)) {
        partial[cell] = 1;
        std::ranges::fill(values, std::numeric_limits<float>::quiet_NaN());
      }
    }
  }

  std::vector<int> kept;
  int incomplete = 0;
  for (int cell = 0; cell < cells; ++cell) {
    if (region.inside[cell] && seen[cell] > 0) kept.push_back(cell);
    if (region.inside[cell] && seen[cell] == 0 && partial[cell]) ++incomplete;
  }
  // Some models write 0 on land and declare no fill. In a few cells that are seldom seen, 0 may be real.
  const bool common =
      50 * std::ranges::count_if(kept, [&](int cell) { return !nonzero[cell]; }) > std::ssize(kept);
  const auto zeros = std::erase_if(kept, [&](int cell) {
    return core::isTemperature(dataset.channels[0].quantity) && !nonzero[cell] && (common || seen[cell] >= 3);
  });
  if (zeros > 0) {
    dataset.notes.push_back(
        fmt::format("Cells that are exactly 0 at every step were taken as land: {}.", zeros));
  }
  if (incomplete > 0) {
    dataset.notes.push_back(
        fmt::format("Cells that lack one of the variables or levels were left out: {}.", incomplete));
  }
  const auto patchy = std::ranges::count_if(kept, [&](int cell) { return seen[cell] < dataset.stepCount(); });
  if (patchy > 0) dataset.notes.push_back(fmt::format("Cells that are missing at some steps: {}.", patchy));
  return kept;
}

void convertConservativeTemperatures(const Subset& subset, Dataset& dataset, const Monitor& monitor) {
  for (int field = 0; field < std::ssize(subset.fields); ++field) {
    const std::optional<int> salinity = salinityToConvert(subset, field);
    if (!salinity) continue;
    const int first = firstChannel(subset, field);
    const int levels = firstChannel(subset, field + 1) - first;
    parallelFor(dataset.stepCount(), [&](int step) {
      monitor.checkStop();
      Matrix& values = dataset.steps[step];
      core::makePotential(values.middleRows(first, levels),
                          values.middleRows(firstChannel(subset, *salinity), levels));
    });
    dataset.notes.push_back(
        fmt::format("{} was converted to potential temperature.", subset.fields[field]->name));
  }
}

void noteUnknownDepths(Dataset& dataset) {
  const GridGeometry& grid = dataset.as<GridGeometry>();
  if (grid.levels.empty() || core::isDepthUnit(grid.levelUnit)) return;
  dataset.notes.push_back(fmt::format("The levels are neither depths nor pressures{}.",
                                      core::waterLevels(dataset).empty() ? ", and give no density" : ""));
}

void noteEmptySteps(Dataset& dataset) {
  std::vector<int> empty;
  for (int step = 0; step < dataset.stepCount(); ++step) {
    if (dataset.steps[step].array().isNaN().all()) empty.push_back(step);
  }
  if (empty.empty()) return;
  dataset.notes.push_back(fmt::format("Steps with no data in the box: {}, the first being {}.", empty.size(),
                                      core::describeSteps(dataset, {empty.front(), 1})));
}

[[noreturn]] void refuseDryBox(const Catalogue& catalogue, const Subset& subset, const Dataset& dataset) {
  const std::string where =
      subset.levels.empty() ? "" : " at " + core::levelText(subset.levels.back(), subset.levelUnit);
  throw Error(
      "The box holds no ocean cell with data in {}{}: it is all land or below the sea floor, or the "
      "variables have no cells in common. Choose another box or level. {}",
      catalogue.source, where, fmt::join(dataset.notes, " "));
}

GridGeometry geometryOfSubset(Subset& subset, const std::vector<int>& cells, const Selection& selection) {
  GridGeometry grid = std::move(subset.region.geometry);
  const int columns = static_cast<int>(grid.latitude.cols());
  for (const int cell : cells) grid.cells.push_back({cell / columns, cell % columns});
  grid.dates = subset.timeline.dates;
  grid.monthly = subset.timeline.monthly;
  grid.calendar = subset.timeline.steps[0][0].part->time.calendar.name();
  grid.levelUnit = subset.levelUnit;
  grid.levels = subset.allLevels;
  grid.selection = selection;
  grid.selection.levels = subset.levels;
  grid.selection.slices.clear();
  for (const auto& [name, index] : subset.slices) grid.selection.slices.push_back(sliceText(name, index));
  grid.selection.variables.clear();
  for (const Field* field : subset.fields) grid.selection.variables.push_back(field->name);
  return grid;
}

Dataset readGrids(std::span<const std::filesystem::path> inputs, const Selection& asked,
                  const Monitor& monitor) {
  Selection selection = asked;
  const std::shared_ptr<const Classes> saved =
      asked.classFile ? readClasses(*asked.classFile, selection) : nullptr;
  const Catalogue catalogue = openCatalogue(inputs, monitor);
  Subset subset = planSubset(catalogue, selection);
  Dataset dataset;
  dataset.name = catalogue.name;
  dataset.inputs.assign(inputs.begin(), inputs.end());
  dataset.simulated = catalogue.simulated;
  dataset.credit = catalogue.credit;
  dataset.channels = channelsOfSubset(subset);
  dataset.stepNames = dateNames(subset.timeline.dates);
  dataset.notes = subset.notes;
  dataset.notes.insert(dataset.notes.begin(), whatWasRead(subset));

  readAllCells(subset, dataset, monitor);
  const std::vector<int> cells = cellsWithData(subset.region, dataset, monitor);
  if (cells.empty()) refuseDryBox(catalogue, subset, dataset);
  parallelFor(dataset.stepCount(), [&](int step) {
    monitor.checkStop();
    dataset.steps[step] = dataset.steps[step](Eigen::all, cells).eval();
  });
  convertConservativeTemperatures(subset, dataset, monitor);
  dataset.geometry.emplace<GridGeometry>(geometryOfSubset(subset, cells, selection)).savedClasses = saved;
  noteUnknownDepths(dataset);
  noteEmptySteps(dataset);
  return dataset;
}

}  // namespace

Reader gridReader() {
  return {"NetCDF grids", isGridInput, readGrids};
}

}  // namespace escm::io

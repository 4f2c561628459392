#include "core/io/grid/grid_reader.h"

#include <fmt/format.h>

#include <algorithm>
#include <atomic>
#include <cmath>
#include <limits>

#include "core/base/memory.h"
#include "core/base/parallel.h"
#include "core/io/grid/cut.h"
#include "core/io/grid/grid_files.h"
#include "core/io/grid/slices.h"
#include "core/ocean/water.h"

namespace escm {
namespace {

Channel channelOfField(const Field& field, bool plainNameIsClear) {
  Channel channel{field.name, field.meaning.unit, field.meaning.quantity};
  if (channel.quantity == Quantity::Other) return channel;
  channel.unit = isTemperature(channel.quantity) ? "°C" : "";
  if (!plainNameIsClear) return channel;
  channel.name = channel.quantity == Quantity::Salinity               ? "Salinity"
                 : channel.quantity == Quantity::PotentialTemperature ? "Potential temperature"
                                                                      : "Temperature";
  return channel;
}

std::vector<Channel> channelsOfCut(const Cut& cut) {
  std::vector<Channel> channels;
  for (int at = 0; at < std::ssize(cut.fields); ++at) {
    const Field* field = cut.fields[at];
    const auto alike = [&](const Field* it) { return it->meaning.quantity == field->meaning.quantity; };
    Channel channel = channelOfField(*field, std::ranges::count_if(cut.fields, alike) == 1);
    if (field->meaning.conservative && !salinityToConvert(cut, at) && channel.name != field->name)
      channel.name = "Conservative Temperature";
    if (!hasLevels(*field)) {
      channels.push_back(channel);
      continue;
    }
    for (const double level : cut.levels) {
      channel.level = level;
      channels.push_back(channel);
    }
  }
  return channels;
}

std::string whatWasRead(const Cut& cut) {
  std::vector<std::string> names;
  for (const Field* field : cut.fields) {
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
void readAllCells(const Cut& cut, Dataset& dataset, const Monitor& monitor) {
  const int steps = cut.timeline.size();
  const auto channels = std::ssize(dataset.channels);
  const auto cells = std::ssize(cut.region.inside);
  requireMemory(4.0 * steps * channels * cells,
                fmt::format("Reading {} cells at {} steps from {}", cells, steps, dataset.name),
                "Choose a smaller box, fewer levels or fewer dates.");
  dataset.steps.resize(steps);
  for (Matrix& step : dataset.steps) step.resize(channels, cells);
  std::vector<ReadingNotes> notes(cut.fields.size());
  std::atomic<int> done = 0;
  parallelFor(static_cast<int>(cut.fields.size()), [&](int field) {
    const int first = firstChannel(cut, field);
    const auto store = [&](int step, int level, std::span<float> values) {
      monitor.report("Reading", done++, static_cast<int>(steps * channels));
      dataset.steps[step].row(first + level) = Eigen::Map<Eigen::RowVectorXf>(values.data(), cells);
    };
    readField(cut, field, {0, steps}, cut.levels, store, notes[field]);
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
    return isTemperature(dataset.channels[0].quantity) && !nonzero[cell] && (common || seen[cell] >= 3);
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

void convertConservativeTemperatures(const Cut& cut, Dataset& dataset, const Monitor& monitor) {
  for (int field = 0; field < std::ssize(cut.fields); ++field) {
    const std::optional<int> salinity = salinityToConvert(cut, field);
    if (!salinity) continue;
    const int first = firstChannel(cut, field);
    const int levels = firstChannel(cut, field + 1) - first;
    parallelFor(dataset.stepCount(), [&](int step) {
      monitor.checkStop();
      Matrix& values = dataset.steps[step];
      makePotential(values.middleRows(first, levels),
                    values.middleRows(firstChannel(cut, *salinity), levels));
    });
    dataset.notes.push_back(
        fmt::format("{} was converted to potential temperature.", cut.fields[field]->name));
  }
}

void noteUnknownDepths(Dataset& dataset) {
  const GridGeometry& grid = *dataset.grid();
  if (grid.levels.empty() || isDepthUnit(grid.levelUnit)) return;
  dataset.notes.push_back(fmt::format("The levels are neither depths nor pressures{}.",
                                      waterLevels(dataset).empty() ? ", and give no density" : ""));
}

void noteEmptySteps(Dataset& dataset) {
  std::vector<int> empty;
  for (int step = 0; step < dataset.stepCount(); ++step) {
    if (dataset.steps[step].array().isNaN().all()) empty.push_back(step);
  }
  if (empty.empty()) return;
  dataset.notes.push_back(fmt::format("Steps with no data in the box: {}, the first being {}.", empty.size(),
                                      describeSteps(dataset, {empty.front(), 1})));
}

[[noreturn]] void refuseDryBox(const Catalogue& catalogue, const Cut& cut, const Dataset& dataset) {
  const std::string where = cut.levels.empty() ? "" : " at " + levelText(cut.levels.back(), cut.levelUnit);
  throw Error(
      "The box holds no ocean cell with data in {}{}: it is all land or below the sea floor, or the "
      "variables have no cells in common. Choose another box or level. {}",
      catalogue.source, where, fmt::join(dataset.notes, " "));
}

GridGeometry geometryOfCut(Cut& cut, const std::vector<int>& cells, const Selection& selection) {
  GridGeometry grid = std::move(cut.region.geometry);
  const int columns = static_cast<int>(grid.latitude.cols());
  for (const int cell : cells) grid.cells.push_back({cell / columns, cell % columns});
  grid.dates = cut.timeline.dates;
  grid.monthly = cut.timeline.monthly;
  grid.calendar = cut.timeline.steps[0][0].part->time.calendar.name();
  grid.levelUnit = cut.levelUnit;
  grid.levels = cut.allLevels;
  grid.selection = selection;
  grid.selection.levels = cut.levels;
  grid.selection.slices.clear();
  for (const auto& [name, index] : cut.slices) grid.selection.slices.push_back(sliceText(name, index));
  grid.selection.variables.clear();
  for (const Field* field : cut.fields) grid.selection.variables.push_back(field->name);
  return grid;
}

Dataset readGrids(std::span<const std::filesystem::path> inputs, const Selection& selection,
                  const Monitor& monitor) {
  const Catalogue catalogue = openCatalogue(inputs, monitor);
  Cut cut = planCut(catalogue, selection);
  Dataset dataset;
  dataset.name = catalogue.name;
  dataset.inputs.assign(inputs.begin(), inputs.end());
  dataset.simulated = catalogue.simulated;
  dataset.credit = catalogue.credit;
  dataset.channels = channelsOfCut(cut);
  dataset.stepNames = dateNames(cut.timeline.dates);
  dataset.notes = cut.notes;
  dataset.notes.insert(dataset.notes.begin(), whatWasRead(cut));

  readAllCells(cut, dataset, monitor);
  const std::vector<int> cells = cellsWithData(cut.region, dataset, monitor);
  if (cells.empty()) refuseDryBox(catalogue, cut, dataset);
  parallelFor(dataset.stepCount(), [&](int step) {
    monitor.checkStop();
    dataset.steps[step] = dataset.steps[step](Eigen::all, cells).eval();
  });
  convertConservativeTemperatures(cut, dataset, monitor);
  dataset.geometry = geometryOfCut(cut, cells, selection);
  noteUnknownDepths(dataset);
  noteEmptySteps(dataset);
  return dataset;
}

}  // namespace

Reader gridReader() {
  return {"NetCDF grids", isGridInput, readGrids};
}

}  // namespace escm

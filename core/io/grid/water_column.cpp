#include "core/io/grid/water_column.h"

#include <algorithm>
#include <atomic>
#include <cmath>

#include "core/base/memory.h"
#include "core/base/parallel.h"
#include "core/io/grid/subset.h"
#include "core/kinds/ocean/water.h"

namespace escm::io {
namespace {

void addDensity(const GridGeometry& grid, std::vector<ColumnField>& columns) {
  const auto quantity = [](const ColumnField& column) { return column.channel.quantity; };
  const auto temperature = std::ranges::find_if(columns, core::isTemperature, quantity);
  const auto salinity = std::ranges::find(columns, Quantity::Salinity, quantity);
  if (temperature == columns.end() || salinity == columns.end() ||
      !core::givesDensity(grid, quantity(*temperature)))
    return;
  Matrix density(salinity->means.rows(), salinity->means.cols());
  parallelFor(static_cast<int>(density.cols()), [&](int level) {
    density.col(level) = core::waterFrom(grid, grid.levels[level], quantity(*temperature),
                                         temperature->means.col(level), salinity->means.col(level))
                             .density;
  });
  columns.push_back({core::densityChannel(), std::move(density)});
}

}  // namespace

std::vector<ColumnField> readWaterColumns(const Dataset& dataset, StepRange steps, const Monitor& monitor) {
  const GridGeometry& grid = dataset.as<GridGeometry>();
  const Catalogue catalogue = openCatalogue(
      std::vector<std::filesystem::path>(dataset.inputs.begin(), dataset.inputs.end()), monitor);
  const Subset subset = planSubset(catalogue, grid.selection);
  if (subset.allLevels != grid.levels || std::ssize(subset.region.inside) != grid.latitude.size() ||
      subset.timeline.size() != dataset.stepCount() || subset.timeline.dates != grid.dates) {
    throw Error("{} has changed since it was opened. Open it again.", catalogue.source);
  }
  const int points = dataset.pointCount();
  const int levels = static_cast<int>(grid.levels.size());
  const int fields = static_cast<int>(subset.fields.size());
  requireMemory(4.0 * levels * fields * (3.0 * points + grid.latitude.size()), "Reading every level",
                "Choose a smaller box.");

  std::vector<ColumnField> columns(fields);
  std::atomic<int> done = 0;
  parallelFor(fields, [&](int field) {
    if (!hasLevels(*subset.fields[field])) return;
    // A running mean, as a float sum of many steps would lose the digits in which salinities differ.
    Matrix means = Matrix::Zero(points, levels);
    Matrix counts = means;
    const auto add = [&](int, int level, std::span<float> values) {
      monitor.report("Reading every level", done++, fields * levels * steps.count);
      for (int point = 0; point < points; ++point) {
        const float value = values[grid.cells[point].row * grid.latitude.cols() + grid.cells[point].column];
        if (!std::isnan(value)) means(point, level) += (value - means(point, level)) / ++counts(point, level);
      }
    };
    ReadingNotes saidOnLoading;
    readField(subset, field, steps, grid.levels, add, saidOnLoading);
    columns[field] = {dataset.channels[firstChannel(subset, field)], (counts.array() > 0).select(means, NAN)};
    columns[field].channel.level.reset();
  });
  for (int field = 0; field < fields; ++field) {
    if (const std::optional<int> salinity = salinityToConvert(subset, field))
      core::makePotential(columns[field].means, columns[*salinity].means);
  }
  std::erase_if(columns, [](const ColumnField& column) { return column.means.size() == 0; });
  addDensity(grid, columns);
  return columns;
}

}  // namespace escm::io

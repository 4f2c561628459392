#include "core/io/grid/water_column.h"

#include <cmath>

#include "core/base/memory.h"
#include "core/io/grid/cut.h"

namespace escm {

std::vector<ColumnField> readWaterColumns(const Dataset& dataset, StepRange steps, const Monitor& monitor) {
  const GridGeometry& grid = *dataset.grid();
  const Catalogue catalogue = openCatalogue(
      std::vector<std::filesystem::path>(dataset.inputs.begin(), dataset.inputs.end()), monitor);
  const Cut cut = planCut(catalogue, grid.selection);
  if (cut.allLevels != grid.levels || std::ssize(cut.region.inside) != grid.latitude.size() ||
      cut.timeline.size() != dataset.stepCount() || cut.timeline.dates != grid.dates) {
    throw Error("{} has changed since it was opened. Open it again.", catalogue.source);
  }
  const int points = dataset.pointCount();
  const int levels = static_cast<int>(grid.levels.size());
  const int fields = static_cast<int>(cut.fields.size());
  requireMemory(4.0 * levels * (points * (fields + 1.0) + grid.latitude.size()), "Reading every level",
                "Choose a smaller box.");

  std::vector<ColumnField> columns;
  ReadingNotes saidOnLoading;
  std::size_t channel = 0;
  int done = 0;
  for (int field = 0; field < fields; ++field) {
    if (!hasLevels(*cut.fields[field])) {
      ++channel;
      continue;
    }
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
    readField(cut, field, steps, grid.levels, add, saidOnLoading);
    columns.push_back({dataset.channels[channel], (counts.array() > 0).select(means, NAN)});
    columns.back().channel.level.reset();
    channel += cut.levels.size();
  }
  return columns;
}

}  // namespace escm

#include "ui/kinds/ocean/globe.h"
#include "ui/kinds/ocean/ocean_views.h"
#include "ui/kinds/ocean/open_dialog.h"
#include "ui/plot/axes.h"
#include "ui/views/kind_interface.h"

namespace escm::ui {
namespace {

void chooseWater(const std::vector<std::string>& inputs, const Options& options, const QString& /*reason*/,
                 QWidget* window, const std::function<void(const Options&)>& chosen) {
  openChooser(new OceanDialog(inputs, options, window), chosen);
}

QString cellTitle(const Dataset& dataset, int point) {
  const GridGeometry& grid = dataset.as<GridGeometry>();
  const auto [row, column] = grid.cells[point];
  return latitudeText(grid.latitude(row, column)) + "  " + longitudeText(grid.longitude(row, column));
}

/// Channels run through the levels of one variable, then of the next.
int firstOfSecondVariable(const Dataset& dataset) {
  return static_cast<int>(dataset.channels.size()) / 2;
}

}  // namespace

KindInterface interfaceFor(const GridGeometry& /*geometry*/) {
  return {.views = {tsViewSpec(), profilesViewSpec(), sectionViewSpec(), censusViewSpec(), trendsViewSpec(),
                    anomaliesViewSpec(), seriesViewSpec(), classCountViewSpec(), namesViewSpec()},
          .firstView = "Census",
          .makeScene = makeGlobeScene,
          .chooser = {"Choose region, level, dates…", chooseWater},
          .drawsSections = true,
          .choosesAxes = false,
          .pointTitle = cellTitle,
          .secondChannel = firstOfSecondVariable,
          .resultFormats = {"CF NetCDF (*.nc)", kCsvFormat, kMatFormat, kJsonFormat}};
}

}  // namespace escm::ui

#include <algorithm>

#include "core/base/text.h"
#include "core/kinds/kind.h"
#include "core/kinds/ocean/regions.h"
#include "core/kinds/ocean/water_evidence.h"

namespace escm::core {
namespace {

Evidence oceanEvidence(const Survey& survey) {
  return survey.options.find == Find::Regions ? regionEvidence(survey) : waterEvidence(survey);
}

/// Whole years where there are two, lest the classes follow the seasons.
int stepsInOceanWindow(const Dataset& dataset, int /*clusters*/) {
  constexpr int kWindowsOtherwise = 6;
  const int steps = dataset.stepCount();
  const int year = stepsInYear(dataset.as<GridGeometry>());
  return year <= 1 ? std::max(1, steps / kWindowsOtherwise) : steps >= 4 * year ? 2 * year : year;
}

std::vector<Coordinate> cellPlaces(const Dataset& dataset) {
  const GridGeometry& grid = dataset.as<GridGeometry>();
  std::vector<Coordinate> places{{"lat", {}}, {"lon", {}}};
  for (const auto [row, column] : grid.cells) {
    places[0].values.push_back(grid.latitude(row, column));
    places[1].values.push_back(grid.longitude(row, column));
  }
  return places;
}

std::string sizeOfGrid(const Dataset& dataset) {
  return fmt::format("{} cells, {}", dataset.pointCount(), counted(dataset.stepCount(), "step"));
}

}  // namespace

const Kind& kindFor(const GridGeometry& /*geometry*/) {
  static const Kind kKind{
      .name = "grid",
      .nouns = {"cell", "step", "time steps", "", "class", "classes"},
      .size = sizeOfGrid,
      .options = "window variables lat lon level slice from to months find classes",
      .hasValues = true,
      .hasFields = true,
      .moves = false,
      .arePictures = false,
      .places = cellPlaces,
      .weights = [](const Dataset& dataset) { return cellAreas(dataset.as<GridGeometry>()); },
      .yearLength = [](const Dataset& dataset) { return stepsInYear(dataset.as<GridGeometry>()); },
      .method = &kLstmEscm,
      .rival = &kCesm,
      .rivalSolver = {},
      .clusters = 4,
      .window = stepsInOceanWindow,
      .keepsLastSteps = false,
      .dropsWildValues = false,
      .evidence = oceanEvidence};
  return kKind;
}

}  // namespace escm::core

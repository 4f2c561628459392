#include <algorithm>

#include "core/base/text.h"
#include "core/kinds/kind.h"
#include "core/kinds/ocean/class_order.h"

namespace escm::core {
namespace {

constexpr CountRule kWaterCounts{.usual = 20, .most = 20, .floor = 1e-2F, .doubt = 0};
/// Water varies in few ways from place to place, so a few components describe it.
constexpr Compactness kWater{.mostDirections = 8, .backgroundDegree = 1, .walk = Walk{.steps = 2}};

Evidence waterEvidence(const Survey& /*survey*/) {
  return {.published = standardisedDirections,
          .tuned = [](const FeatureInput& input) { return compactGroups(input, kWater); },
          .counter = countingByGaps(kWaterCounts),
          // The paper starts its ocean experiment from SSC.
          .publishedFirstSolver = Solver::Bp,
          .publishedTraining =
              Training{.hidden = 200, .epochs = 300, .lambda = 0.01, .rate = 1e-3, .decay = 1e-4}};
}

int stepsInOceanWindow(const Dataset& dataset, int /*clusters*/) {
  constexpr int kMonths = 24;
  constexpr int kWindowsOtherwise = 6;
  const int steps = dataset.stepCount();
  return dataset.as<GridGeometry>().monthly && steps >= 2 * kMonths ? kMonths
                                                                    : std::max(1, steps / kWindowsOtherwise);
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
  static const Kind kKind{.name = "grid",
                          .nouns = {"cell", "step", "time steps", "", "class", "classes"},
                          .size = sizeOfGrid,
                          .options = "window variables lat lon level slice from to",
                          .hasValues = true,
                          .hasFields = true,
                          .moves = false,
                          .arePictures = false,
                          .places = cellPlaces,
                          .method = &kLstmEscm,
                          .rival = &kCesm,
                          .rivalSolver = {},
                          .clusters = 4,
                          .window = stepsInOceanWindow,
                          .keepsLastSteps = false,
                          .dropsWildValues = false,
                          .evidence = waterEvidence,
                          .numbering = numbersLightestFirst};
  return kKind;
}

}  // namespace escm::core

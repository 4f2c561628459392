#include "core/base/components.h"
#include "core/kinds/kind.h"
#include "core/methods/isa/image_graph.h"

namespace escm::core {
namespace {

/// In unit columns, with the grey levels kept beside them.
Snapshot pixelDirections(const FeatureInput& input) {
  return snapshotOf(input.window, unitColumns(input.window.values), input.window.values);
}

Evidence pictureEvidence(const Survey& survey) {
  const ImageGeometry size = survey.dataset.as<ImageGeometry>();
  // The other methods make their own features and links; the network needs them given.
  const bool given = survey.method.hasNetwork;
  return {.published = pixelDirections,
          .tuned = given ? subspaceDirections : pixelDirections,
          .counter =
              [size](const Problem& problem, int, const Monitor& monitor) {
                return std::vector{imageClusterCount(problem, size, monitor)};
              },
          .counted = pixelDirections,
          .tunedHasNeighbours = given,
          .links = &kLinksByAngle,
          // The weight of Elhamifar and Vidal (2013) for faces.
          .solver = {.fitWeight = 20, .admm = false},
          .tunedExpression = pixelExpression,
          .picture = size};
}

std::string sizeOfImages(const Dataset& dataset) {
  const ImageGeometry size = dataset.as<ImageGeometry>();
  return fmt::format("{} images of {} x {}", dataset.pointCount(), size.width, size.height);
}

}  // namespace

const Kind& kindFor(const ImageGeometry& /*geometry*/) {
  static const Kind kKind{.name = "images",
                          .nouns = {"image", "step", "time steps", "", "cluster", "clusters"},
                          .size = sizeOfImages,
                          .options = "",
                          .hasValues = true,
                          .hasFields = false,
                          .moves = false,
                          .arePictures = true,
                          .places = nullptr,
                          .weights = nullptr,
                          .yearLength = nullptr,
                          .method = &kIsasp,
                          .rival = &kStatic,
                          .rivalSolver = Solver::Bp,
                          .clusters = kAutoClusters,
                          .window = [](const Dataset&, int) { return 1; },
                          .keepsLastSteps = true,
                          .dropsWildValues = false,
                          .evidence = pictureEvidence};
  return kKind;
}

}  // namespace escm::core

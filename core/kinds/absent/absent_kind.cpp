#include "core/kinds/kind.h"

namespace escm::core {
namespace {

Evidence noEvidence(const Survey& survey) {
  throw Error("{} cannot be read, so nothing can be run on it.", survey.dataset.name);
}

std::string sizeOfAbsent(const Dataset& dataset) {
  return fmt::format("{} points, whose data cannot be read", dataset.pointCount());
}

}  // namespace

const Kind& kindFor(const AbsentGeometry& /*geometry*/) {
  static const Kind kKind{.name = "absent",
                          .nouns = {"point", "step", "time steps", "", "cluster", "clusters"},
                          .size = sizeOfAbsent,
                          .options = "window",
                          .hasValues = false,
                          .hasFields = false,
                          .moves = false,
                          .arePictures = false,
                          .places = nullptr,
                          .weights = nullptr,
                          .yearLength = nullptr,
                          .method = &kLstmEscm,
                          .rival = &kCesm,
                          .rivalSolver = {},
                          .clusters = kAutoClusters,
                          .window = [](const Dataset&, int) { return 1; },
                          .keepsLastSteps = true,
                          .dropsWildValues = false,
                          .evidence = noEvidence};
  return kKind;
}

}  // namespace escm::core

#include "core/kinds/kind.h"

namespace escm::core {

const Kind& kindOf(const Dataset& dataset) {
  return std::visit([](const auto& geometry) -> const Kind& { return kindFor(geometry); }, dataset.geometry);
}

std::vector<Coordinate> placesOf(const Dataset& dataset) {
  return kindOf(dataset).places ? kindOf(dataset).places(dataset) : std::vector<Coordinate>();
}

Eigen::ArrayXd weightsOf(const Dataset& dataset) {
  return kindOf(dataset).weights ? kindOf(dataset).weights(dataset)
                                 : Eigen::ArrayXd::Ones(dataset.pointCount());
}

std::string describeSteps(const Dataset& dataset, StepRange range) {
  const Kind& kind = kindOf(dataset);
  if (kind.arePictures) return fmt::format("{} {}s", dataset.pointCount(), kind.nouns.point);
  if (!dataset.stepNames.empty()) {
    const std::string& first = dataset.stepNames[range.first];
    return range.count == 1 ? first : first + " – " + dataset.stepNames[range.end() - 1];
  }
  return range.count == 1 ? fmt::format("{} {}", kind.nouns.step, range.end())
                          : fmt::format("{}s {} – {}", kind.nouns.step, range.first + 1, range.end());
}

std::string describeTime(const Dataset& dataset, StepRange range) {
  return (dataset.stepNames.empty() ? "" : kindOf(dataset).nouns.beforeStepName) +
         describeSteps(dataset, range);
}

}  // namespace escm::core

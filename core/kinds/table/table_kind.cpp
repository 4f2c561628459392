#include <algorithm>

#include "core/base/text.h"
#include "core/kinds/kind.h"

namespace escm::core {
namespace {

constexpr CountRule kTableCounts{.usual = 20, .most = 200, .floor = 1e-2F, .doubt = 0};

Snapshot compactRows(const FeatureInput& input) {
  return compactGroups(input, {.mostDirections = 32, .backgroundDegree = 0.02F, .walk = {}});
}

/// Whether two features outweigh all the rest, as they do when the features have different units.
bool liesInAPlane(const Window& window) {
  constexpr double kNegligibleShare = 0.01;
  Eigen::VectorXd weights = Eigen::VectorXd::Zero(window.values.rows());
  for (const auto point : window.values.colwise()) weights += point.cast<double>().normalized().cwiseAbs2();
  if (window.channels > 2) weights = weights.reshaped(window.channels, window.steps()).rowwise().sum().eval();
  std::ranges::sort(weights);
  return weights.head(std::max<Eigen::Index>(weights.size() - 2, 0)).sum() <=
         kNegligibleShare * weights.sum();
}

/// Whichever reading falls into clusters more clearly in the first window.
Structure clearerStructure(const Windows& windows, const Monitor& monitor) {
  // Lines through the origin of a plane are far more often two blobs than two subspaces.
  if (liesInAPlane(windows.windows.front())) return Structure::Compact;
  const auto clearestGap = [&](const FeatureMaker& reading) {
    const int recalled = std::min(windows.known, 3);
    const Problem problem = problemOf(windows, reading, {.snapshots = recalled}, monitor);
    int count = 0;
    const float gap = evidenceForCounts(problem, kTableCounts, 0, recalled, monitor).maxCoeff(&count);
    return std::pair(gap, count);
  };
  const auto [compactGap, groups] = clearestGap(compactRows);
  const auto [subspaceGap, subspaces] = clearestGap(subspaceDirections);
  // Tight groups away from the origin are also narrow cones, which is no reason to call them subspaces.
  constexpr float kPlainGap = 2;
  constexpr float kClearlyWider = 1.2F;
  if (compactGap > kPlainGap && groups == subspaces) return Structure::Compact;
  return subspaceGap > kClearlyWider * compactGap ? Structure::Subspaces : Structure::Compact;
}

Evidence tableEvidence(const Survey& survey) {
  const Structure structure = survey.options.structure == Structure::Auto
                                  ? clearerStructure(survey.windows, survey.monitor)
                                  : survey.options.structure;
  if (structure == Structure::Subspaces) {
    return {.published = plainDirections,
            .tuned = subspaceDirections,
            .counter = countingByGaps(kTableCounts),
            .links = &kLinksByAngle,
            .structure = structure,
            .note = "Clusters were taken to be subspaces through the origin."};
  }
  return {.published = standardisedDirections,
          .tuned = compactRows,
          .counter = countingByGaps(kTableCounts),
          .continuumTest = kTableCounts,
          .structure = structure,
          .note = "Clusters were taken to be compact groups, with each feature standardised."};
}

std::string sizeOfTable(const Dataset& dataset) {
  return fmt::format("{} points, {} features, {}", dataset.pointCount(), dataset.channels.size(),
                     counted(dataset.stepCount(), "step"));
}

}  // namespace

const Kind& kindFor(const TableGeometry& /*geometry*/) {
  static const Kind kKind{
      .name = "table",
      .nouns = {"point", "step", "time steps", "time ", "cluster", "clusters"},
      .size = sizeOfTable,
      .options = "window structure variables from to id-column time-column label-column date-order decimal",
      .hasValues = true,
      .hasFields = true,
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
      .dropsWildValues = true,
      .evidence = tableEvidence};
  return kKind;
}

}  // namespace escm::core

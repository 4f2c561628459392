#include "core/run/conditioning.h"

#include <algorithm>

#include "core/base/components.h"
#include "core/base/parallel.h"
#include "core/features/memory.h"

namespace escm::core {
namespace {

/// Cuts of a graph with no narrow places are arbitrary, so k-means takes over, with LSTM-ESCM's memory.
void steadyContinuum(Problem& problem, int known, const Monitor& monitor) {
  // Few points have far neighbours, so a longer walk would pull the tails in.
  constexpr Walk kHalfStep{.steps = 1, .staying = 0.5F};
  parallelFor(static_cast<int>(problem.snapshots.size()), [&](int t) {
    problem.snapshots[t].steady = rememberedValues(problem, t, std::max(known, t + 1), monitor);
    problem.snapshots[t].walk = kHalfStep;
  });
  problem.notes.emplace_back(
      "No gap parts these clusters, so k-means cut the values, smoothed over time and over the graph.");
}

}  // namespace

Problem condition(const Windows& windows, const Recipe& recipe, const Monitor& monitor) {
  Problem problem;
  std::vector<int> counts(windows.windows.size(), recipe.clusters);
  const bool counting = recipe.clusters == kAutoClusters;
  if (counting) {
    problem =
        problemOf(windows, recipe.countedFeatures ? recipe.countedFeatures : recipe.features, {}, monitor);
    counts = recipe.counter(problem, recipe.known, monitor);
  }
  if (!counting || recipe.countedFeatures)
    problem = problemOf(windows, recipe.features, {recipe.amongNeighbours, counts.front()}, monitor);
  for (std::size_t t = 0; t < counts.size(); ++t) {
    problem.snapshots[t].clusters = std::max(1, distinctColumns(problem.snapshots[t].plain, counts[t]));
  }
  if (recipe.continuumTest && fillsContinuum(problem, *recipe.continuumTest,
                                             problem.snapshots.front().clusters, recipe.known, monitor))
    steadyContinuum(problem, recipe.known, monitor);
  return problem;
}

}  // namespace escm::core

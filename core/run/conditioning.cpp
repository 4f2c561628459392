#include "core/run/conditioning.h"

#include <algorithm>

#include "core/base/components.h"
#include "core/base/memory.h"
#include "core/features/links.h"

namespace escm::core {
namespace {

/// What every method needs: copies of the values, each present point's neighbours, features and coefficients,
/// and a result for all points. A method checks what it needs beyond this.
void requireRoomToRun(const Dataset& dataset, const Plan& plan) {
  constexpr double kBytesPresent = 3500;
  constexpr double kBytesAbsent = 40;
  double bytes = 0;
  for (const StepRange range : plan.snapshots) {
    const auto present = static_cast<double>(dataset.steps[range.first].row(0).array().isFinite().count());
    const auto values = static_cast<double>(range.count * dataset.channels.size());
    bytes += present * (kBytesPresent + 4 * sizeof(float) * values) + dataset.pointCount() * kBytesAbsent;
  }
  if (bytes < kAlwaysFits) return;
  const double share = std::min(1.0, availableMemory() / bytes);
  requireMemory(
      bytes, fmt::format("A run on {} points in {} snapshots", dataset.pointCount(), plan.snapshots.size()),
      fmt::format(
          "About {:.0f} points would fit, or {:.0f} snapshots: choose less data, or a longer --window.",
          0.9 * share * dataset.pointCount(), 0.9 * share * static_cast<double>(plan.snapshots.size())));
}

Problem condition(const Windows& windows, const Recipe& recipe, const Monitor& monitor) {
  Problem problem;
  constexpr int kMostCountedByLinks = 8;
  std::vector<int> counts(windows.windows.size(),
                          recipe.clusters == kAutoClusters ? kMostCountedByLinks : recipe.clusters);
  const bool counting = recipe.clusters == kAutoClusters && recipe.counter;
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
                                             problem.snapshots.front().clusters, recipe.known, monitor)) {
    // Cuts of a graph with no narrow places are arbitrary.
    // Few points have far neighbours, so a longer walk would pull the tails in.
    for (Snapshot& snapshot : problem.snapshots) snapshot.walk = {.steps = 1, .staying = 0.5F};
    problem.notes.emplace_back(
        "No gap parts these clusters, so k-means cut the values, as the network expresses them.");
  }
  if (recipe.links)
    problem.links = std::make_shared<Links>(*recipe.links, windows, problem, recipe.memory, monitor);
  return problem;
}

}  // namespace

Prepared prepare(const Dataset& dataset, Plan plan, const Monitor& monitor) {
  requireRoomToRun(dataset, plan);
  monitor.report("Preparing snapshots");
  const Windows windows = plannedWindows(dataset, plan, monitor);
  const Recipe recipe = recipeFor(dataset, plan, windows, monitor);
  Problem problem = condition(windows, recipe, monitor);
  // Saved classes apply to any points, however few or alike.
  if (recipe.classes && plan.options.selection.classFile) return {recipe, std::move(problem)};
  const int most = std::ranges::max_element(problem.snapshots, {}, &Snapshot::size)->size();
  if (most < std::max(1, recipe.clusters)) {
    throw Error(
        AtFault{"clusters"},
        "No snapshot of {} holds more than {} points, too few to cluster. Use fewer --clusters or a longer "
        "--window.",
        dataset.name, most);
  }
  const auto varies = [](const Snapshot& snapshot) {
    return snapshot.size() > 0 && (snapshot.plain.colwise() - snapshot.plain.col(0)).any();
  };
  if (std::ranges::none_of(problem.snapshots, varies)) {
    throw Error("The points of {} do not differ from one another, so there is nothing to cluster.",
                dataset.name);
  }
  return {recipe, std::move(problem)};
}

}  // namespace escm::core

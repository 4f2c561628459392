#include "core/run/plan.h"

#include <algorithm>

#include "core/base/errors.h"
#include "core/methods/method.h"
#include "core/run/sides.h"

namespace escm {
namespace {

constexpr int kMonthsInWindow = 24;

int defaultClusters(const Dataset& dataset) {
  if (const int classes = trueClassCount(dataset); classes > 0) return classes;
  return dataset.grid() ? kGridClusters : kAutoClusters;
}

int defaultWindow(const Dataset& dataset, int clusters) {
  const int steps = dataset.stepCount();
  if (dataset.tracks()) return std::min(steps, clusters == kAutoClusters ? 6 : 2 * clusters);
  if (const GridGeometry* grid = dataset.grid()) {
    return grid->monthly && steps >= 2 * kMonthsInWindow ? kMonthsInWindow : std::max(1, steps / 6);
  }
  return 1;
}

}  // namespace

Plan planRun(const Dataset& dataset, const Options& options) {
  Plan plan{options, {}, {}};
  Options& planned = plan.options;
  planned.method = options.method.value_or(dataset.images() ? "isasp" : "lstm-escm");
  const Method& method = methodNamed(*planned.method);
  if (method.needsImages && !dataset.images()) {
    throw Error("{} learns from images, and {} holds none. Choose another method, such as lstm-escm.",
                method.title, dataset.name);
  }
  requireModelUsable(planned);
  for (const auto& [name, text] : changedOptions(options)) {
    // The run takes the network's own preset.
    if (!options.model || !settledByModel(optionNamed(name)) || name == "preset") continue;
    optionNamed(name).set(planned, "");
    plan.notes.push_back(
        fmt::format("--{} has no effect: a saved network is applied as it was trained.", name));
  }
  if (dataset.pointCount() == 0) throw Error("{} holds no points.", dataset.name);

  planned.clusters = options.clusters.value_or(defaultClusters(dataset));
  if (*planned.clusters > dataset.pointCount()) {
    throw Error("{} has {} points, too few for {} clusters. Ask for fewer with --clusters.", dataset.name,
                dataset.pointCount(), *planned.clusters);
  }

  const int steps = dataset.stepCount();
  const char* noun = dataset.tracks() ? "frames" : "time steps";
  const int window = options.window.value_or(defaultWindow(dataset, *planned.clusters));
  planned.window = window;
  if (window > steps) {
    throw Error("The window of {} {} is longer than {}, which has {}. Use a shorter --window.", window, noun,
                dataset.name, steps);
  }
  if (dataset.tracks() && window < 2)
    throw Error("Motion in {} needs a window of at least 2 frames.", dataset.name);
  for (int first = 0; first + window <= steps; first += window) plan.snapshots.push_back({first, window});
  if (const StepRange rest{plan.snapshots.back().end(), steps % window}; rest.count > 0) {
    if (dataset.grid()) {
      plan.notes.push_back(fmt::format(
          "The last {} of the {} {} ({}) did not fill a window of {}, and {} left out.", rest.count, steps,
          noun, describeSteps(dataset, rest), window, rest.count == 1 ? "was" : "were"));
    } else {
      plan.snapshots.back().count += rest.count;
    }
  }

  if (const int most = static_cast<int>(plan.snapshots.size()) - 1; options.holdout > most) {
    planned.holdout = most;
    plan.notes.push_back(
        fmt::format("{} of the {} snapshots are held out, since one is kept for training.", most, most + 1));
  }
  return plan;
}

}  // namespace escm

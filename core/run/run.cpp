#include "core/run/run.h"

#include <algorithm>

#include "core/base/memory.h"
#include "core/base/parallel.h"
#include "core/base/stopwatch.h"
#include "core/methods/lstm/lstm_escm.h"
#include "core/methods/lstm/model_file.h"
#include "core/run/assemble.h"
#include "core/run/conditioning.h"
#include "core/run/plan.h"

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

struct Prepared {
  const Recipe recipe;
  Problem problem;
};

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

}  // namespace

Result run(const Dataset& dataset, const Options& options, const Monitor& monitor, const RunExtras& extras) {
  const Stopwatch stopwatch;
  const Plan plan = planRun(dataset, options, extras.model.get());
  const std::shared_ptr<const Model> model =
      options.model && !extras.model ? loadModel(*options.model) : extras.model;
  Result result;
  withThreads(options.threads.value_or(0), [&] {
    const Prepared prepared = prepare(dataset, plan, monitor);
    const auto resultOf = [&](Solution solution) {
      Result made = assemble(dataset, plan.snapshots, prepared.recipe, prepared.problem, std::move(solution));
      made.options = options;
      made.options.method = plan.options.method;
      made.seconds = stopwatch.seconds();
      return made;
    };
    Task task{prepared.problem, prepared.recipe, monitor, model, extras.keepModel, extras.keepGraph};
    if (monitor.onPreview) {
      task.preview = [&](Solution solution) {
        Result preview = resultOf(std::move(solution));
        preview.complete = false;
        monitor.onPreview(std::move(preview));
      };
    }
    result = resultOf(methodOf(plan.options).solve(task));
  });
  return result;
}

std::shared_ptr<const Model> train(std::span<const Dataset> datasets, const Options& options,
                                   const Monitor& monitor) {
  Options used = options;
  used.method = kLstmEscm.name;
  std::shared_ptr<const Model> model;
  withThreads(options.threads.value_or(0), [&] {
    std::vector<Problem> problems(datasets.size());
    std::vector<Recipe> recipes(datasets.size());
    parallelFor(static_cast<int>(datasets.size()), [&](int i) {
      Prepared prepared = prepare(datasets[i], planRun(datasets[i], used), monitor.silent());
      recipes[i] = prepared.recipe;
      problems[i] = std::move(prepared.problem);
    });
    // The network is sized for the largest.
    const auto largest = std::ranges::max_element(problems, {}, &Problem::pointCount) - problems.begin();
    model = trainOnMany(problems, recipes[largest], monitor);
  });
  return model;
}

}  // namespace escm::core

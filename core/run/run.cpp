#include "core/run/run.h"

#include <algorithm>

#include "core/base/memory.h"
#include "core/base/parallel.h"
#include "core/base/stopwatch.h"
#include "core/methods/lstm/lstm_escm.h"
#include "core/methods/lstm/model.h"
#include "core/run/assemble.h"
#include "core/run/conditioning.h"

namespace escm {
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

Problem prepare(const Dataset& dataset, Plan& plan, const Monitor& monitor) {
  requireRoomToRun(dataset, plan);
  Problem problem = condition(dataset, plan.snapshots, plan.options, monitor);
  const int most = std::ranges::max_element(problem.snapshots, {}, &Snapshot::size)->size();
  if (most < std::max(1, *plan.options.clusters)) {
    throw Error(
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
  return problem;
}

}  // namespace

Result run(const Dataset& dataset, const Options& options, const Monitor& monitor, const RunExtras& extras) {
  const Stopwatch stopwatch;
  Plan plan = planRun(dataset, options);
  if (extras.model) plan.options.preset = extras.model->preset();
  Result result;
  withThreads(options.threads.value_or(0), [&] {
    const Problem problem = prepare(dataset, plan, monitor);
    const auto resultOf = [&](Solution solution) {
      Result made = assemble(dataset, plan, problem, std::move(solution));
      made.options = options;
      made.options.method = plan.options.method;
      made.seconds = stopwatch.seconds();
      return made;
    };
    Task task{problem, plan.options, monitor, extras.model, extras.keepModel};
    if (monitor.onPreview) {
      task.preview = [&](Solution solution) {
        Result preview = resultOf(std::move(solution));
        preview.complete = false;
        monitor.onPreview(std::move(preview));
      };
    }
    result = resultOf(methodNamed(*plan.options.method).solve(task));
  });
  return result;
}

std::shared_ptr<const Model> train(std::span<const Dataset> datasets, const Options& options,
                                   const Monitor& monitor) {
  Options used = options;
  used.method = "lstm-escm";
  std::shared_ptr<const Model> model;
  withThreads(options.threads.value_or(0), [&] {
    std::vector<Problem> problems(datasets.size());
    parallelFor(static_cast<int>(datasets.size()), [&](int i) {
      Plan plan = planRun(datasets[i], used);
      problems[i] = prepare(datasets[i], plan, monitor.silent());
    });
    model = trainOnMany(problems, used, monitor);
  });
  return model;
}

}  // namespace escm

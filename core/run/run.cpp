#include "core/run/run.h"

#include "core/base/parallel.h"
#include "core/base/stopwatch.h"
#include "core/methods/model_file.h"
#include "core/run/assemble.h"
#include "core/run/conditioning.h"

namespace escm::core {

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
    Task task{prepared.problem, prepared.recipe,  monitor,         model,
              extras.keepModel, extras.keepGraph, extras.keepLinks};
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

}  // namespace escm::core

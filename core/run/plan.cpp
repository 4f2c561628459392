#include "core/run/plan.h"

#include <algorithm>

#include "core/kinds/wild_values.h"
#include "core/methods/model.h"
#include "core/methods/model_file.h"
#include "core/run/sides.h"

namespace escm::core {

Plan planRun(const Dataset& dataset, const Options& options, const Model* model) {
  const Kind& kind = kindOf(dataset);
  Plan plan{options, {}, {}};
  Options& planned = plan.options;
  planned.method = options.method.value_or(std::string(kind.method->name));
  if (const Method& method = methodOf(planned); method.needsPictures && !kind.arePictures) {
    throw Error(AtFault{"method"},
                "{} learns from images, and {} holds none. Choose another method, such as {}.", method.title,
                dataset.name, kind.method->name);
  }
  requireModelUsable(planned);
  if (model || options.model) {
    plan.wiring = model ? model->wiring() : modelWiring(*options.model);
    planned = withPresetFor(*plan.wiring, planned);
  }
  for (const auto& [name, text] : changedOptions(options)) {
    if (!options.model || !settledByModel(optionNamed(name)) || name == "preset") continue;
    optionNamed(name).set(planned, "");
    plan.notes.push_back(
        fmt::format("--{} has no effect: a saved network is applied as it was trained.", name));
  }
  if (dataset.pointCount() == 0) throw Error("{} holds no points.", dataset.name);

  const int classes = trueClassCount(dataset);
  planned.clusters = options.clusters.value_or(classes > 0 ? classes : kind.clusters);
  if (*planned.clusters > dataset.pointCount() && !options.selection.classFile) {
    throw Error(AtFault{"clusters"},
                "{} has {} points, too few for {} clusters. Ask for fewer with --clusters.", dataset.name,
                dataset.pointCount(), *planned.clusters);
  }

  const int steps = dataset.stepCount();
  const char* noun = kind.nouns.steps;
  const int window = options.window.value_or(kind.window(dataset, *planned.clusters));
  planned.window = window;
  if (window > steps) {
    throw Error(AtFault{"window"},
                "The window of {} {} is longer than {}, which has {}. Use a shorter --window.", window, noun,
                dataset.name, steps);
  }
  if (kind.moves && window < 2)
    throw Error(AtFault{"window"}, "Motion in {} needs a window of at least 2 frames.", dataset.name);
  for (int first = 0; first + window <= steps; first += window) plan.snapshots.push_back({first, window});
  if (const StepRange rest{plan.snapshots.back().end(), steps % window}; rest.count > 0) {
    if (!kind.keepsLastSteps) {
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

Windows plannedWindows(const Dataset& dataset, Plan& plan, const Monitor& monitor) {
  const Kind& kind = kindOf(dataset);
  const Options& options = plan.options;
  const int snapshots = static_cast<int>(plan.snapshots.size());
  const int known = options.mode == Mode::Online ? 1 : snapshots - options.holdout;
  const std::optional<Dataset> tamed =
      kind.dropsWildValues ? withoutWildValues(dataset, plan.snapshots[known - 1].end(), plan.notes)
                           : std::nullopt;
  return cutWindows(tamed ? *tamed : dataset, plan.snapshots,
                    {*options.window, known, kind.moves, placesOf(dataset)}, monitor);
}

}  // namespace escm::core

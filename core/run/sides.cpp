#include "core/run/sides.h"

#include "core/cluster/matching.h"
#include "core/cluster/scores.h"

namespace escm::core {

std::vector<Options> optionsOfSides(const Options& options, const std::optional<std::string>& versus) {
  if (!versus) return {options};
  std::vector<Options> sides{options, options};
  sides.back().method = versus;
  const bool toSecond = options.method && !methodOf(options).hasNetwork && methodNamed(*versus).hasNetwork;
  sides[toSecond ? 0 : 1].model.reset();
  return sides;
}

std::vector<Options> optionsOfBothSides(const Kind& kind, Options options,
                                        const std::optional<std::string>& versus) {
  if (!options.method) options.method = kind.method->name;
  std::vector<Options> sides = optionsOfSides(options, versus.value_or(std::string(kind.rival->name)));
  if (!versus) sides.back().solver = kind.rivalSolver.value_or(options.solver);
  return sides;
}

void matchResult(Result& result, const Result& reference) {
  if (result.ordered) return;
  // Square, so that the labels stay below the result's own number of clusters.
  Eigen::MatrixXd overlap = Eigen::MatrixXd::Zero(result.clusters, result.clusters);
  for (const SnapshotResult& snapshot : result.snapshots) {
    const int middle = snapshot.steps.first + snapshot.steps.count / 2;
    if (middle >= reference.snapshots.back().steps.end()) continue;
    const Eigen::MatrixXi table =
        contingency(snapshot.labels, reference.snapshots[snapshotAt(reference, middle)].labels);
    const Eigen::Index columns = std::min(table.cols(), overlap.cols());
    overlap.topLeftCorner(table.rows(), columns) += table.leftCols(columns).cast<double>();
  }
  const std::vector<int> numbers = bestAssignment(overlap);
  for (SnapshotResult& snapshot : result.snapshots) renumber(snapshot, numbers);
}

void requireModelUsable(const Options& options) {
  if (options.model && options.method && !methodOf(options).hasNetwork)
    throw UsageError(AtFault{"model"}, "--model holds a network for {}, not for {}.", kLstmEscm.name,
                     *options.method);
}

bool settledByModel(const OptionSpec& option) {
  return isListed(option, "preset lambda hidden epochs rate subsequence");
}

bool optionMatters(const OptionSpec& option, const Options& options) {
  const Method& method = methodOf(options);
  return method.takes(option) && !(options.model && method.hasNetwork && settledByModel(option));
}

bool optionMatters(const OptionSpec& option, const Options& options, const Dataset& dataset) {
  if (dataset.stepCount() == 1 && isListed(option, "mode holdout")) return false;
  if (option.name == "classes" && options.find == Find::Regions) return false;
  return option.group == OptionGroup::Data ? kindOf(dataset).takes(option) : optionMatters(option, options);
}

Options effectiveOptions(Options options) {
  if (!options.method) return options;
  for (const OptionSpec& option : optionTable()) {
    if (option.group != OptionGroup::Data && !optionMatters(option, options)) option.set(options, "");
  }
  return options;
}

}  // namespace escm::core

#include "core/run/experiments.h"

#include <algorithm>
#include <atomic>
#include <numeric>

#include "core/base/parallel.h"
#include "core/base/random.h"
#include "core/base/stopwatch.h"
#include "core/run/plan.h"
#include "core/run/run.h"
#include "core/run/train.h"

namespace escm::core {
namespace {

std::vector<int> shuffledIndices(int count, Random random) {
  std::vector<int> order(count);
  std::iota(order.begin(), order.end(), 0);
  for (int i = count - 1; i > 0; --i) std::swap(order[i], order[random.below(i + 1)]);
  return order;
}

template <typename Value>
std::vector<Value> pickedFrom(const std::vector<Value>& values, std::span<const int> indices) {
  std::vector<Value> picked;
  picked.reserve(indices.size());
  for (const int index : indices) picked.push_back(values[index]);
  return picked;
}

Result runExperiment(Dataset dataset, const Experiment& experiment, const Monitor& monitor) {
  const Options& options = experiment.options;
  if (experiment.noise > 0) dataset = withNoise(std::move(dataset), experiment.noise, options.seed);
  if (experiment.traded > 0) {
    const std::vector<StepRange> snapshots = planRun(dataset, options).snapshots;
    dataset = withTradedPoints(std::move(dataset), experiment.traded, snapshots[snapshots.size() / 2].first,
                               options.seed);
  }
  return run(dataset, options, monitor, {experiment.model});
}

}  // namespace

SequenceScore scoreSequence(const Dataset& sequence, const Experiment& experiment, const Monitor& monitor) {
  const Result result = runExperiment(sequence, experiment, monitor);
  if (!result.score) throw Error("{} has no true labels to score against.", sequence.inputs.front());
  return {sequence.name,        trueClassCount(sequence), sequence.pointCount(),
          sequence.stepCount(), result.clusters,          *result.score,
          result.seconds,       methodTitle(result.used)};
}

std::vector<SequenceScore> scoreSequences(std::span<const Dataset> sequences, const Experiment& experiment,
                                          const Monitor& monitor) {
  const int count = static_cast<int>(sequences.size());
  std::vector<SequenceScore> scores(count);
  std::atomic<int> done = 0;
  withThreads(experiment.options.threads.value_or(0), [&] {
    parallelFor(count, [&](int i) {
      scores[i] = scoreSequence(sequences[i], experiment, monitor.silent());
      monitor.report("Scoring", ++done, count);
    });
  });
  return scores;
}

Dataset withTradedPoints(Dataset dataset, double share, int fromStep, int seed) {
  const int points = dataset.pointCount();
  const std::vector<int> order = shuffledIndices(points, Random(seed, points));
  const int traded = static_cast<int>(std::lround(share * points));
  std::vector<int> source(points);
  std::iota(source.begin(), source.end(), 0);
  // One cycle, so that every chosen point really changes.
  for (int i = 0; i < traded; ++i) source[order[i]] = order[(i + 1) % traded];
  if (dataset.truth.size() == 1) dataset.truth.assign(dataset.stepCount(), Labels(dataset.truth.front()));
  for (int step = fromStep; step < dataset.stepCount(); ++step) {
    dataset.steps[step] = dataset.steps[step](Eigen::all, source).eval();
    if (!dataset.truth.empty()) dataset.truth[step] = pickedFrom(dataset.truth[step], source);
  }
  return dataset;
}

Dataset withNoise(Dataset dataset, double deviation, int seed) {
  Random random(seed, dataset.pointCount());
  for (Matrix& step : dataset.steps) {
    for (float& value : step.reshaped()) value += static_cast<float>(deviation) * random.normal();
  }
  return dataset;
}

Dataset withFewerPoints(Dataset dataset, int count, int seed) {
  if (dataset.pointCount() < count) {
    throw Error("{} has {} points, fewer than the {} asked for.", dataset.name, dataset.pointCount(), count);
  }
  std::vector<int> kept = shuffledIndices(dataset.pointCount(), Random(seed));
  kept.resize(count);
  std::ranges::sort(kept);
  for (Matrix& step : dataset.steps) step = step(Eigen::all, kept).eval();
  for (Labels& labels : dataset.truth) labels = pickedFrom(labels, kept);
  if (!dataset.pointNames.empty()) dataset.pointNames = pickedFrom(dataset.pointNames, kept);
  if (auto* grid = std::get_if<GridGeometry>(&dataset.geometry)) grid->cells = pickedFrom(grid->cells, kept);
  return dataset;
}

SolverScores scoreOneNetwork(std::span<const Dataset> sequences, const Options& options,
                             const Monitor& monitor) {
  constexpr int kPoints = 300;
  constexpr int kMostPoints = 350;
  std::vector<Dataset> chosen;
  for (const int i : shuffledIndices(static_cast<int>(sequences.size()), Random(options.seed))) {
    const int points = sequences[i].pointCount();
    if (points >= kPoints && points <= kMostPoints)
      chosen.push_back(withFewerPoints(sequences[i], kPoints, options.seed));
  }
  const std::size_t tested = chosen.size() / 5;
  if (tested == 0) return {};
  // The network takes as many features as its widest sequence, so one of the most motions must train it.
  std::swap(chosen.back(), *std::ranges::max_element(chosen, {}, trueClassCount));

  const std::span<const Dataset> training = std::span(chosen).subspan(tested);
  const Stopwatch stopwatch;
  const std::shared_ptr<const Model> model = train(training, options, monitor);
  const double seconds = stopwatch.seconds();
  return {static_cast<int>(training.size()), seconds,
          scoreSequences(std::span(chosen).first(tested), {options, 0, model}, monitor)};
}

}  // namespace escm::core

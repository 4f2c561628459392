#include "core/methods/lstm/head_escm.h"

#include <algorithm>

#include "core/base/parallel.h"
#include "core/methods/epochs.h"
#include "core/methods/lstm/trainer.h"
#include "core/methods/model.h"

namespace escm::core {
namespace {

/// Online, each new snapshot trains on this many of the latest, for this share of the epochs.
constexpr int kOnlineSnapshots = 4;
constexpr int kOnlineEpochShare = 3;

Sequence sequenceOf(const Problem& problem, int first, int end) {
  Sequence sequence;
  for (int t = first; t < end; ++t) sequence.push_back(&problem.snapshots[t]);
  return sequence;
}

/// Identities are numbered in order of appearance, so those met so far come first.
int identitiesBefore(const Problem& problem, int end) {
  int count = 1;
  for (const Snapshot* snapshot : sequenceOf(problem, 0, end)) {
    if (snapshot->size() > 0) count = std::max(count, snapshot->points.back() + 1);
  }
  return count;
}

int dimensionOf(const Problem& problem) {
  return static_cast<int>(problem.snapshots.front().features.rows());
}

class HeadEscm {
 public:
  explicit HeadEscm(const Task& task) : task_(task) {}

  Solution solve() {
    if (task_.model) {
      const auto& network = std::get<HeadNetwork>(task_.model->network);
      requireFit(network);
      cluster(network, 0, count_);
      solution_.model = task_.model;
      return std::move(solution_);
    }

    const int trained = count_ - recipe_.heldOut;
    const int laterEpochs = (training_.epochs + kOnlineEpochShare - 1) / kOnlineEpochShare;
    const Epochs epochs{task_.monitor, solution_.loss, training_.epochs + (trained - known_) * laterEpochs};
    HeadNetwork network = newHeadNetwork(dimensionOf(problem_), identitiesBefore(problem_, known_),
                                         training_.hidden, recipe_.seed, task_.monitor);
    train(network, 0, known_, epochs, training_.epochs);
    requireConverged(solution_.loss, training_);
    cluster(network, 0, known_);
    for (int t = known_; t < count_; ++t) {
      const int end = std::min(t + 1, trained);
      const int first = recipe_.online ? std::max(0, end - kOnlineSnapshots) : 0;
      grow(network, identitiesBefore(problem_, t + 1));
      if (t < trained) train(network, first, end, epochs, laterEpochs);
      cluster(network, t, t + 1, first);
    }
    if (task_.keepModel) solution_.model = std::make_shared<Model>(std::move(network));
    return std::move(solution_);
  }

 private:
  void requireFit(const HeadNetwork& model) const {
    const int points = problem_.pointCount();
    if (points < model.fewestPoints || points > model.head.points) {
      throw Error(
          AtFault{"model"},
          "The model was trained on {} points, and this data has {}. Train a model on data of this size.",
          model.pointsTaken(), points);
    }
    if (dimensionOf(problem_) > model.dimension) {
      throw Error(
          AtFault{"model"},
          "The model takes {} features a point, and this data has {}. Use the window, clusters and variables "
          "that it was trained with.",
          model.dimension, dimensionOf(problem_));
    }
  }

  void train(HeadNetwork& network, int first, int end, const Epochs& epochs, int count) {
    const Sequence sequence = sequenceOf(problem_, first, end);
    Trainer trainer(network, {&sequence, 1}, training_, task_.monitor);
    const std::function<void()> preview = [&] {
      cluster(network, 0, count_);
      task_.preview(solution_);
    };
    // A preview labels every snapshot, which only a run that knows them all may do.
    epochs.run(
        count, [&] { return trainer.epoch(task_.monitor); },
        task_.preview && known_ == count_ ? preview : nullptr);
  }

  /// Clusters snapshots [first, end), with a state that starts from zero at snapshot `origin`.
  void cluster(const HeadNetwork& network, int first, int end, int origin = 0) {
    task_.monitor.report("Clustering", first, count_);
    const Matrix states = hiddenStates(network, sequenceOf(problem_, origin, end), recipe_.memory);
    parallelFor(end - first, [&](int offset) {
      const int t = first + offset;
      const Snapshot& snapshot = problem_.snapshots[t];
      const SparseMatrix coefficients =
          coefficientsOf(network.head, states.col(t - origin), snapshot, task_.monitor);
      solution_.snapshots[t] = {partitionOf(task_, snapshot, coefficients),
                                strongestInColumns(coefficients, kKeptCoefficients)};
    });
  }

  const Task& task_;
  const Recipe& recipe_ = task_.recipe;
  const Training& training_ = recipe_.training;
  const Problem& problem_ = task_.problem;
  int count_ = static_cast<int>(problem_.snapshots.size());
  int known_ = recipe_.known;
  Solution solution_{std::vector<SnapshotSolution>(count_)};
};

}  // namespace

Solution solveWithHead(const Task& task) {
  return HeadEscm(task).solve();
}

std::shared_ptr<const Model> trainOnMany(std::span<const Problem> problems, const Recipe& recipe,
                                         const Monitor& monitor) {
  std::vector<Sequence> sequences;
  int dimension = 0;
  for (const Problem& problem : problems) {
    sequences.push_back(sequenceOf(problem, 0, static_cast<int>(problem.snapshots.size())));
    dimension = std::max(dimension, dimensionOf(problem));
  }
  const auto [fewest, most] = std::ranges::minmax_element(problems, {}, &Problem::pointCount);
  const Training& training = recipe.training;
  HeadNetwork network = newHeadNetwork(dimension, most->pointCount(), training.hidden, recipe.seed, monitor);
  network.fewestPoints = fewest->pointCount();
  {
    Trainer trainer(network, sequences, training, monitor);
    std::vector<LossTerms> loss;
    Epochs{monitor, loss, training.epochs}.run(training.epochs, [&] { return trainer.epoch(monitor); });
    requireConverged(loss, training);
  }
  return std::make_shared<Model>(std::move(network));
}

}  // namespace escm::core

#include "core/methods/lstm/lstm_escm.h"

#include <algorithm>

#include "core/base/parallel.h"
#include "core/base/stopwatch.h"
#include "core/features/memory.h"
#include "core/methods/lstm/candidates.h"
#include "core/methods/lstm/trainer.h"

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

void trainOneEpoch(Trainer& trainer, std::vector<LossTerms>& loss, int allEpochs, const Monitor& monitor) {
  const int epoch = static_cast<int>(loss.size());
  monitor.report("Training", epoch, allEpochs);
  loss.push_back(trainer.epoch(monitor));
  if (monitor.onEpoch) monitor.onEpoch(epoch, loss.back());
}

class LstmEscm {
 public:
  explicit LstmEscm(const Task& task)
      : task_(task),
        problem_(task.problem),
        count_(static_cast<int>(problem_.snapshots.size())),
        known_(task.recipe.known),
        similarity_(count_),
        solution_{std::vector<SnapshotSolution>(count_)} {
    if (!recipe_.amongNeighbours) return;
    task_.monitor.report("Remembering neighbours");
    parallelFor(count_, [&](int t) {
      similarity_[t] = remembered(problem_, t, std::max(known_, t + 1), task_.monitor);
    });
  }

  Solution solve() {
    if (task_.model) {
      requireFit(*task_.model);
      cluster(task_.model.get(), 0, count_);
      solution_.model = task_.model;
      return std::move(solution_);
    }
    if (training_.epochs == 0) {
      cluster(nullptr, 0, count_);
      return std::move(solution_);
    }

    const int trained = count_ - recipe_.heldOut;
    const int laterEpochs = (training_.epochs + kOnlineEpochShare - 1) / kOnlineEpochShare;
    allEpochs_ = training_.epochs + (trained - known_) * laterEpochs;
    auto model = std::make_shared<Model>(
        newModel(recipe_.wiring, dimensionOf(problem_), identitiesBefore(problem_, known_), training_.hidden,
                 candidates(0, known_, known_), recipe_.seed, task_.monitor));
    train(*model, 0, known_, training_.epochs);
    requireConverged(solution_.loss, training_);
    cluster(model.get(), 0, known_);
    for (int t = known_; t < count_; ++t) {
      const int end = std::min(t + 1, trained);
      const int first = recipe_.online ? std::max(0, end - kOnlineSnapshots) : 0;
      const int points = identitiesBefore(problem_, t + 1);
      if (t < trained || points > model->head.points)
        growModel(*model, points, candidates(first, end, t + 1));
      if (t < trained) train(*model, first, end, laterEpochs);
      cluster(model.get(), t, t + 1, first);
    }
    if (task_.keepModel) solution_.model = model;
    return std::move(solution_);
  }

 private:
  void requireFit(const Model& model) const {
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

  /// From snapshots [first, end), for the points met before snapshot `met`.
  Eigen::MatrixXi candidates(int first, int end, int met) const {
    if (recipe_.wiring == Wiring::AllPairs) return {};
    std::vector<const SparseMatrix*> similarities;
    for (int t = first; t < end; ++t) similarities.push_back(&similarity_[t]);
    return chooseCandidates(sequenceOf(problem_, first, end), similarities, identitiesBefore(problem_, met));
  }

  void train(Model& model, int first, int end, int epochs) {
    const Sequence sequence = sequenceOf(problem_, first, end);
    Trainer trainer(model, {&sequence, 1}, training_, task_.monitor);
    Stopwatch sincePreview;
    double previewWait = 0.3;
    int previewEpoch = 0;
    for (int epoch = 0; epoch < epochs; ++epoch) {
      trainOneEpoch(trainer, solution_.loss, allEpochs_, task_.monitor);
      // A preview labels every snapshot, which only a run that knows them all may do.
      if (!task_.preview || known_ < count_ || sincePreview.seconds() < previewWait) continue;
      // Previews may take a fifth of the time, and none is made if training would end before it.
      const double left = sincePreview.seconds() / (epoch + 1 - previewEpoch) * (epochs - epoch - 1);
      if (left < previewWait) continue;
      const Stopwatch cost;
      cluster(&model, 0, count_);
      task_.preview(solution_);
      previewWait = std::max(previewWait, 4 * cost.seconds());
      previewEpoch = epoch + 1;
      sincePreview = {};
    }
  }

  /// Clusters snapshots [first, end), with a state that starts from zero at snapshot `origin`.
  void cluster(const Model* model, int first, int end, int origin = 0) {
    task_.monitor.report("Clustering", first, count_);
    const Matrix states = model ? hiddenStates(*model, sequenceOf(problem_, origin, end)) : Matrix();
    parallelFor(end - first, [&](int offset) {
      const int t = first + offset;
      const Snapshot& snapshot = problem_.snapshots[t];
      const SparseMatrix coefficients =
          model ? coefficientsOf(model->head, states.col(t - origin), snapshot, task_.monitor)
                : SparseMatrix(snapshot.size(), snapshot.size());
      solution_.snapshots[t] = {partitionOf(task_, snapshot, coefficients, similarity_[t]),
                                strongestInColumns(coefficients, kKeptCoefficients)};
    });
  }

  const Task& task_;
  const Recipe& recipe_ = task_.recipe;
  const Training& training_ = recipe_.training;
  const Problem& problem_;
  int count_;
  int known_;
  /// Each snapshot's neighbours with memory; empty if it has none.
  std::vector<SparseMatrix> similarity_;
  Solution solution_;
  int allEpochs_ = 0;
};

}  // namespace

/// Xu, Long and Gao 2019: a recurrent network reads the snapshots, and writes the coefficients with which the
/// points of each express one another.
const Method kLstmEscm{.name = "lstm-escm",
                       .title = "LSTM-ESCM",
                       .summary = "A recurrent network learns how points express each other over time.",
                       .solve = [](const Task& task) { return LstmEscm(task).solve(); },
                       .options = "mode holdout lambda hidden epochs rate subsequence model",
                       .variant = [](const Options& options) -> std::string {
                         return options.epochs == 0 && !options.model ? "LSTM-ESCM, no network" : "LSTM-ESCM";
                       },
                       .evolves = true,
                       .hasNetwork = true};

std::shared_ptr<const Model> trainOnMany(std::span<const Problem> problems, const Recipe& recipe,
                                         const Monitor& monitor) {
  std::vector<Sequence> sequences;
  Sequence all;
  std::vector<const SparseMatrix*> similarities;
  int dimension = 0;
  for (const Problem& problem : problems) {
    sequences.push_back(sequenceOf(problem, 0, static_cast<int>(problem.snapshots.size())));
    for (const Snapshot& snapshot : problem.snapshots) {
      all.push_back(&snapshot);
      similarities.push_back(&snapshot.neighbours);
    }
    dimension = std::max(dimension, dimensionOf(problem));
  }
  const auto [fewest, most] = std::ranges::minmax_element(problems, {}, &Problem::pointCount);
  const int points = most->pointCount();
  const Training& training = recipe.training;
  auto model = std::make_shared<Model>(newModel(
      recipe.wiring, dimension, points, training.hidden,
      recipe.wiring == Wiring::Candidates ? chooseCandidates(all, similarities, points) : Eigen::MatrixXi(),
      recipe.seed, monitor));
  model->fewestPoints = fewest->pointCount();

  Trainer trainer(*model, sequences, training, monitor);
  std::vector<LossTerms> loss;
  while (std::ssize(loss) < training.epochs) trainOneEpoch(trainer, loss, training.epochs, monitor);
  requireConverged(loss, training);
  return model;
}

}  // namespace escm::core

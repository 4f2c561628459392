#include "core/methods/lstm/model.h"

#include <cmath>

#include "core/base/components.h"
#include "core/base/memory.h"
#include "core/base/parallel.h"

namespace escm {
namespace {

constexpr int kInputSlots = 16;

void requireRoomToTrain(Preset preset, int dimension, int points, int hidden) {
  const auto bytes = [&](double n, double h) {
    const double outputs = n * (preset == Preset::Paper ? n + kTile : kTile);
    const double weights =
        outputs * (h + 1) +
        Lstm::weightCount(lstmInputSize(preset, dimension, 1) * (preset == Preset::Paper ? n : 1), h);
    constexpr double kBytesToClusterAnOutput = 56;
    return weights * Parameters::kBytesInTraining + outputs * kBytesToClusterAnOutput * threadCount();
  };
  const double needed = bytes(points, hidden);
  if (needed < kAlwaysFits) return;
  const double free = 0.95 * availableMemory();
  int fewer = points;
  while (fewer > 1 && bytes(fewer, hidden) > free) fewer -= 1 + fewer / 100;
  int smaller = hidden;
  while (smaller > 0 && bytes(points, smaller) > free) --smaller;
  requireMemory(needed, fmt::format("A network for {} points with hidden size {}", points, hidden),
                fmt::format("What would fit: {} points{}{}.", fewer,
                            smaller > 0 ? fmt::format(", or --hidden {}", smaller) : "",
                            preset == Preset::Paper ? ", or --preset tuned" : ""));
}

}  // namespace

Training chooseTraining(Options& options, int points, bool ocean) {
  Training training{.hidden = 16, .epochs = 20, .lambda = 0.1, .rate = 2e-3};
  if (options.preset == Preset::Paper) {
    training = ocean ? Training{200, 300, 0.01, 1e-3, 1e-4} : Training{(points + 4) / 5, 50, 0.1, 1e-3, 1e-4};
  }
  options.hidden = training.hidden = options.hidden.value_or(training.hidden);
  options.epochs = training.epochs = options.epochs.value_or(training.epochs);
  options.lambda = training.lambda = options.lambda.value_or(training.lambda);
  options.rate = training.rate = options.rate.value_or(training.rate);
  if (options.preset == Preset::Paper && training.epochs == 0) {
    throw UsageError("The paper's network gives only noise untrained. Use --epochs 0 with the tuned preset.");
  }
  training.subsequence = options.subsequence.value_or(0);
  return training;
}

int lstmInputSize(Preset preset, int dimension, int points) {
  return dimension * (preset == Preset::Paper ? points : kInputSlots);
}

Model newModel(int dimension, int points, int hidden, Eigen::MatrixXi candidates, int seed,
               const Monitor& monitor) {
  const Preset preset = candidates.size() == 0 ? Preset::Paper : Preset::Tuned;
  requireRoomToTrain(preset, dimension, points, hidden);
  Model model{dimension, points, Lstm(lstmInputSize(preset, dimension, points), hidden),
              Head(points, hidden, std::move(candidates))};
  Random random(seed);
  initialise(model.lstm, random, monitor);
  if (preset == Preset::Paper) initialise(model.head, random, monitor);
  return model;
}

void growModel(Model& model, int points, Eigen::MatrixXi candidates) {
  if (model.preset() == Preset::Tuned) {
    model.head = withCandidates(model.head, std::move(candidates));
  } else if (points > model.head.points) {
    requireRoomToTrain(Preset::Paper, model.dimension, points, model.lstm.hiddenSize);
    model.lstm = withMoreInputs(model.lstm, lstmInputSize(Preset::Paper, model.dimension, points));
    model.head = withMorePoints(model.head, points);
  }
}

Matrix lstmInputs(const Model& model, std::span<const Snapshot* const> snapshots) {
  const int slots = model.lstm.inputSize / model.dimension;
  Matrix inputs(model.lstm.inputSize, snapshots.size());
  for (int t = 0; t < inputs.cols(); ++t) {
    const Snapshot& snapshot = *snapshots[t];
    Matrix sums = Matrix::Zero(model.dimension, slots);
    for (int column = 0; column < snapshot.size(); ++column) {
      sums.col(snapshot.points[column] % slots).head(snapshot.features.rows()) +=
          snapshot.features.col(column);
    }
    inputs.col(t) = unitColumns(sums).reshaped();
  }
  return inputs;
}

Matrix hiddenStates(const Model& model, std::span<const Snapshot* const> sequence) {
  std::vector<Example> examples(sequence.size());
  for (int t = 0; t < std::ssize(sequence); ++t) examples[t] = {t, t == 0};
  return Unrolled(lstmInputs(model, sequence), examples).forward(model.lstm);
}

}  // namespace escm

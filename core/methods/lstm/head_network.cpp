#include "core/methods/lstm/head_network.h"

#include <cmath>

#include "core/base/components.h"
#include "core/base/memory.h"
#include "core/base/parallel.h"

namespace escm::core {
namespace {

constexpr int kInputSlots = 16;

void requireRoomToTrain(int dimension, int points, int hidden) {
  const auto bytes = [&](double n, double h) {
    const double outputs = n * (n + kTile);
    const double weights = outputs * (h + 1) + Lstm::weightCount(dimension * n, h);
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
                fmt::format("What would fit: {} points{}, or --preset tuned.", fewer,
                            smaller > 0 ? fmt::format(", or --hidden {}", smaller) : ""));
}

}  // namespace

int lstmInputSize(Wiring wiring, int dimension, int points) {
  return dimension * (wiring == Wiring::AllPairs ? points : kInputSlots);
}

HeadNetwork newHeadNetwork(int dimension, int points, int hidden, int seed, const Monitor& monitor) {
  requireRoomToTrain(dimension, points, hidden);
  HeadNetwork model{dimension, points, Lstm(dimension * points, hidden),
                    Head(Wiring::AllPairs, points, hidden)};
  Random random(seed);
  initialise(model.lstm, random, monitor);
  initialise(model.head, random, monitor);
  return model;
}

void grow(HeadNetwork& model, int points) {
  if (points <= model.head.points) return;
  requireRoomToTrain(model.dimension, points, model.lstm.hiddenSize);
  model.lstm = withMoreInputs(model.lstm, model.dimension * points);
  model.head = withMorePoints(model.head, points);
}

Matrix lstmInputs(const HeadNetwork& model, std::span<const Snapshot* const> snapshots) {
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

Matrix hiddenStates(const HeadNetwork& model, std::span<const Snapshot* const> sequence, bool memory) {
  std::vector<Example> examples(sequence.size());
  for (int t = 0; t < std::ssize(sequence); ++t) examples[t] = {t, t == 0 || !memory};
  return Unrolled(lstmInputs(model, sequence), examples).forward(model.lstm);
}

}  // namespace escm::core

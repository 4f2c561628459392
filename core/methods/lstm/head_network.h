#pragma once

#include <array>
#include <span>

#include "core/methods/lstm/head.h"

namespace escm::core {

/// LSTM-ESCM's network (Xu, Long and Gao 2019, section III-D): vec(X_t) -> LSTM -> head -> C_t.
struct HeadNetwork {
  /// D: the number of features of a point.
  int dimension = 0;
  /// The smallest number of points that it was trained on; the largest is head.points.
  int fewestPoints = 0;
  Lstm lstm;
  Head head;

  /// "300", or "250 to 300".
  std::string pointsTaken() const {
    return fewestPoints == head.points ? std::to_string(head.points)
                                       : fmt::format("{} to {}", fewestPoints, head.points);
  }
  std::array<Parameters*, 3> parameters() { return {&lstm.input, &lstm.recurrent, &head.weights}; }
};

/// The LSTM's input size. Over all pairs it is D N. With candidates the points are added up in a fixed
/// number of slots.
int lstmInputSize(Wiring wiring, int dimension, int points);

/// A network over all pairs, ready for training. Throws Error if training it would not fit in memory.
HeadNetwork newHeadNetwork(int dimension, int points, int hidden, int seed, const Monitor& monitor);

/// Makes room for this many points, keeping what was learned.
void grow(HeadNetwork& model, int points);

/// The LSTM's input for each snapshot, in columns.
Matrix lstmInputs(const HeadNetwork& model, std::span<const Snapshot* const> snapshots);

/// The hidden state after each snapshot of one sequence, in columns. Without `memory`, each starts from zero.
Matrix hiddenStates(const HeadNetwork& model, std::span<const Snapshot* const> sequence, bool memory);

}  // namespace escm::core

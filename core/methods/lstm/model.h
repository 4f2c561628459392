#pragma once

#include <array>
#include <span>

#include "core/methods/lstm/head.h"

namespace escm {

/// What a network is trained with.
struct Training {
  int hidden = 0;
  int epochs = 0;
  double lambda = 0;
  double rate = 0;
  double decay = 0;
  /// The length of the sliding runs; 0 for whole sequences.
  int subsequence = 0;
};

/// The preset's settings for the first `points` points, where the options give none. Fills in the options.
Training chooseTraining(Options& options, int points, bool ocean);

/// LSTM-ESCM's network (Xu, Long and Gao 2019, section III-D): vec(X_t) -> LSTM -> head -> C_t.
struct Model {
  /// D: the number of features of a point.
  int dimension = 0;
  /// The smallest number of points that it was trained on; the largest is head.points.
  int fewestPoints = 0;
  Lstm lstm;
  Head head;

  Preset preset() const { return head.allPairs() ? Preset::Paper : Preset::Tuned; }
  /// "300", or "250 to 300".
  std::string pointsTaken() const {
    return fewestPoints == head.points ? std::to_string(head.points)
                                       : fmt::format("{} to {}", fewestPoints, head.points);
  }
  std::array<Parameters*, 3> parameters() { return {&lstm.input, &lstm.recurrent, &head.weights}; }
};

/// The LSTM's input size. Under the paper preset it is D N. The tuned preset adds the points up in a fixed
/// number of slots, so that the layer neither grows with N nor saturates.
int lstmInputSize(Preset preset, int dimension, int points);

/// A network ready for training, over all pairs if there are no candidates. Throws Error if training it
/// would not fit in memory.
Model newModel(int dimension, int points, int hidden, Eigen::MatrixXi candidates, int seed,
               const Monitor& monitor);

/// Makes room for more points, and other candidates, keeping what was learned.
void growModel(Model& model, int points, Eigen::MatrixXi candidates);

/// The LSTM's input for each snapshot, in columns.
Matrix lstmInputs(const Model& model, std::span<const Snapshot* const> snapshots);

/// The hidden state after each snapshot of one sequence, in columns.
Matrix hiddenStates(const Model& model, std::span<const Snapshot* const> sequence);

}  // namespace escm

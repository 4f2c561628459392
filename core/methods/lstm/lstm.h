#pragma once

#include <vector>

#include "core/base/matrix.h"
#include "core/base/random.h"
#include "core/data/monitor.h"
#include "core/methods/lstm/kernels.h"

namespace escm::core {

/// One LSTM layer (equation 7 of the paper). Gates are stacked as input, forget, candidate, output.
struct Lstm {
  int inputSize = 0;
  int hiddenSize = 0;
  /// Tiled, from the input.
  Parameters input;
  /// Tiled, from the previous hidden state and a constant 1 for the bias.
  Parameters recurrent;

  /// Zero weights.
  Lstm(int inputs, int hidden);

  int gateTiles() const { return (4 * hiddenSize + kTile - 1) / kTile; }
  static double weightCount(double inputs, double hidden) {
    return (4 * hidden + kTile) * (inputs + hidden + 1);
  }
};

/// As in MATLAB: Glorot input weights, orthogonal recurrent weights, and a forget bias of 1.
void initialise(Lstm& lstm, Random& random, const Monitor& monitor);

/// The same layer with further inputs, whose weights are zero.
Lstm withMoreInputs(const Lstm& lstm, int inputs);

/// One step of a run of snapshots. A run's examples are consecutive.
struct Example {
  int snapshot = 0;
  /// Whether the state starts from zero here.
  bool first = false;
};

/// Runs of snapshots passed through an LSTM, with what backpropagation through time needs.
class Unrolled {
 public:
  /// `inputs` has a column for each snapshot.
  Unrolled(const Matrix& inputs, std::vector<Example> examples);

  const std::vector<Example>& examples() const { return examples_; }

  /// The hidden state of each example, in columns.
  const Matrix& forward(const Lstm& lstm);

  /// Takes a step of Adam, given the loss's gradient by the result of the last forward().
  void backward(Lstm& lstm, const Matrix& hiddenGradient, const AdamStep& step, const Monitor& monitor) const;

 private:
  TiledLayer inputTile() const;

  std::vector<Example> examples_;
  /// Snapshots (padded) x inputs.
  Matrix inputs_;
  Matrix gates_;
  Matrix cells_;
  Matrix hidden_;
};

/// Rounds up to a multiple of kExampleGroup.
inline int paddedExamples(std::size_t count) {
  return (static_cast<int>(count) + kExampleGroup - 1) / kExampleGroup * kExampleGroup;
}

}  // namespace escm::core

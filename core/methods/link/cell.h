#pragma once

namespace escm::core {

/// One step of an LSTM for a tile of links. Each array has the tile's values for one unit after another.
struct CellStep {
  int hidden;
  /// Input, forget, candidate and output: sums go in, and activations come out.
  float* gates;
  const float* cellBefore;
  float* cell;
  /// tanh of the cell.
  float* squashed;
  float* state;
};

void advanceCell(const CellStep& step);

/// max(0, one + other + bias) for some units, with one bias for each. `other` may be null.
void rectify(int units, const float* one, const float* other, const float* bias, float* result);

}  // namespace escm::core

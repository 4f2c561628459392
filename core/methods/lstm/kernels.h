#pragma once

#include <cstdint>
#include <span>

#include "core/methods/lstm/adam.h"

// The network's hot loops. A linear layer's weights are stored in tiles of kTile outputs: for each tile,
// for each input, kTile weights. Every pass then reads memory in order.
namespace escm::core {

inline constexpr int kTile = 32;
/// Examples are worked in groups of this many; arrays of examples are padded with zeros to a multiple.
inline constexpr int kExampleGroup = 4;
/// Sums are kept as this many partial sums until the end of a block.
inline constexpr int kPartialSums = 16;

struct TiledLayer {
  int tiles = 0;
  int inputs = 0;
  /// A multiple of kExampleGroup.
  int examples = 0;
  /// examples x inputs, input by input.
  const float* input = nullptr;
};

/// Writes each example's tiles * kTile outputs, one example after another.
void layerForward(const TiledLayer& layer, const float* weights, float* output);

struct LayerUpdate {
  float* weights = nullptr;
  float* mean = nullptr;
  float* square = nullptr;
  /// The inputs from this one on are constants, so their weights are biases.
  int firstBias = 0;
  /// If not null, gains the gradient by the inputs: kPartialSums for each example of each input.
  float* inputGradient = nullptr;
};

inline LayerUpdate updateOf(Parameters& parameters, std::size_t offset, int firstBias) {
  return {parameters.value.data() + offset, parameters.mean.data() + offset / 2,
          parameters.square.data() + offset, firstBias};
}

/// Backpropagates, and takes a step of Adam at once, so that no gradient is ever stored.
void layerBackward(const TiledLayer& layer, const float* outputGradient, const LayerUpdate& update,
                   const AdamStep& step);

/// One point of one snapshot, and the points that may express it.
struct Expression {
  int tiles = 0;
  int dimension = 0;
  const float* point = nullptr;
  /// For each tile, `dimension` rows of kTile features, then a row that is 1 where the atom is present.
  const float* atoms = nullptr;
  /// The atom that is left out because it is the point itself.
  int self = 0;
};

struct ExpressionLoss {
  float squaredResidual = 0;
  float absoluteSum = 0;
};

/// Replaces coefficients c by scale times the gradient of 1/2 |x - Xc|^2 + lambda |c|_1. `residual` is
/// scratch space of the point's dimension.
ExpressionLoss expressionGradient(const Expression& expression, float lambda, float scale,
                                  float* coefficients, float* residual);

/// Uniform in [-bound, bound). The size is a multiple of kTile.
void fillUniform(std::span<float> values, float bound, std::uint64_t seed);

}  // namespace escm::core

#include "core/base/random.h"
#include "core/methods/lstm/kernels.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/methods/lstm/kernels_simd.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace escm::core::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

using Tag = hn::CappedTag<float, kPartialSums>;
using Floats = hn::Vec<Tag>;
constexpr Tag kTag;
constexpr std::ptrdiff_t kLanes = hn::MaxLanes(kTag);

HWY_INLINE Floats load(const float* from) {
  return hn::LoadU(kTag, from);
}
HWY_INLINE void store(Floats values, float* to) {
  hn::StoreU(values, kTag, to);
}
HWY_INLINE Floats all(float value) {
  return hn::Set(kTag, value);
}
HWY_INLINE float total(Floats values) {
  return hn::GetLane(hn::SumOfLanes(kTag, values));
}

HWY_INLINE Floats signTimes(float magnitude, Floats values) {
  return hn::IfThenZeroElse(hn::Eq(values, hn::Zero(kTag)), hn::CopySign(all(magnitude), values));
}

void forwardTiles(const TiledLayer& layer, const float* weights, float* output) {
  const std::ptrdiff_t width = layer.tiles * kTile;
  for (int tile = 0; tile < layer.tiles; ++tile, weights += layer.inputs * kTile, output += kTile) {
    for (int group = 0; group < layer.examples; group += kExampleGroup) {
      for (int lane = 0; lane < kTile; lane += 2 * kLanes) {
        Floats low[kExampleGroup];
        Floats high[kExampleGroup];
#pragma GCC unroll 4
        for (int e = 0; e < kExampleGroup; ++e) low[e] = high[e] = hn::Zero(kTag);
        const float* weight = weights + lane;
        const float* input = layer.input + group;
        for (int i = 0; i < layer.inputs; ++i, weight += kTile, input += layer.examples) {
          const Floats lowWeights = load(weight);
          const Floats highWeights = load(weight + kLanes);
#pragma GCC unroll 4
          for (int e = 0; e < kExampleGroup; ++e) {
            low[e] = hn::MulAdd(all(input[e]), lowWeights, low[e]);
            high[e] = hn::MulAdd(all(input[e]), highWeights, high[e]);
          }
        }
#pragma GCC unroll 4
        for (int e = 0; e < kExampleGroup; ++e) {
          store(low[e], output + (group + e) * width + lane);
          store(high[e], output + (group + e) * width + lane + kLanes);
        }
      }
    }
  }
}

/// Returns the new mean.
HWY_INLINE Floats adamUpdate(const LayerUpdate& update, std::ptrdiff_t at, Floats weights, Floats gradient,
                             Floats oldMean, const AdamStep& step) {
  const Floats mean =
      hn::MulAdd(all(AdamStep::kMeanDecay), oldMean, all(1 - AdamStep::kMeanDecay) * gradient);
  const Floats square = hn::MulAdd(all(AdamStep::kSquareDecay), load(update.square + at),
                                   all(1 - AdamStep::kSquareDecay) * gradient * gradient);
  store(square, update.square + at);
  store(hn::NegMulAdd(all(step.rate), mean / (hn::Sqrt(square) + all(step.epsilon)), weights),
        update.weights + at);
  return mean;
}

/// The means of two vectors share one, each rounded to its upper 16 bits.
HWY_INLINE void adamUpdatePair(const LayerUpdate& update, std::ptrdiff_t at, Floats lowWeights,
                               Floats highWeights, Floats lowGradient, Floats highGradient,
                               const AdamStep& step) {
  const hn::RebindToUnsigned<Tag> bits;
  const auto upper = hn::Set(bits, 0xFFFF0000U);
  const auto half = hn::Set(bits, 0x8000U);
  const auto packed = hn::BitCast(bits, load(update.mean + at / 2));
  const Floats low =
      adamUpdate(update, at, lowWeights, lowGradient, hn::BitCast(kTag, hn::ShiftLeft<16>(packed)), step);
  const Floats high = adamUpdate(update, at + kLanes, highWeights, highGradient,
                                 hn::BitCast(kTag, hn::And(packed, upper)), step);
  store(hn::BitCast(kTag, hn::Or(hn::ShiftRight<16>(hn::BitCast(bits, low) + half),
                                 hn::And(hn::BitCast(bits, high) + half, upper))),
        update.mean + at / 2);
}

/// Two vectors of one tile, for one group of examples. `carried` holds the earlier groups' gradient.
HWY_INLINE void backwardGroup(const TiledLayer layer, const float* outputGradient, const LayerUpdate update,
                              const AdamStep step, std::ptrdiff_t at, int group, float* carried) {
  Floats low[kExampleGroup];
  Floats high[kExampleGroup];
#pragma GCC unroll 4
  for (int e = 0; e < kExampleGroup; ++e) {
    low[e] = load(outputGradient + (group + e) * layer.tiles * kTile);
    high[e] = load(outputGradient + (group + e) * layer.tiles * kTile + kLanes);
  }
  const bool last = group + kExampleGroup == layer.examples;
  for (int i = 0; i < layer.inputs; ++i, at += kTile, carried += 2 * kLanes) {
    const Floats lowWeights = load(update.weights + at);
    const Floats highWeights = load(update.weights + at + kLanes);
    const Floats decay = all(i < update.firstBias ? step.decay : 0);
    Floats lowGradient = group == 0 ? decay * lowWeights : load(carried);
    Floats highGradient = group == 0 ? decay * highWeights : load(carried + kLanes);
    const std::ptrdiff_t example = i * layer.examples + group;
#pragma GCC unroll 4
    for (int e = 0; e < kExampleGroup; ++e) {
      lowGradient = hn::MulAdd(all(layer.input[example + e]), low[e], lowGradient);
      highGradient = hn::MulAdd(all(layer.input[example + e]), high[e], highGradient);
    }
    if (update.inputGradient != nullptr) {
#pragma GCC unroll 4
      for (int e = 0; e < kExampleGroup; ++e) {
        float* sums = update.inputGradient + (example + e) * kPartialSums;
        store(hn::MulAdd(lowWeights, low[e], hn::MulAdd(highWeights, high[e], load(sums))), sums);
      }
    }
    if (last) {
      adamUpdatePair(update, at, lowWeights, highWeights, lowGradient, highGradient, step);
    } else {
      store(lowGradient, carried);
      store(highGradient, carried + kLanes);
    }
  }
}

void backwardTiles(const TiledLayer& layer, const float* outputGradient, const LayerUpdate& update,
                   const AdamStep& step, float* carried) {
  for (std::ptrdiff_t tile = 0; tile < layer.tiles; ++tile) {
    for (int lane = 0; lane < kTile; lane += 2 * kLanes) {
      for (int group = 0; group < layer.examples; group += kExampleGroup) {
        backwardGroup(layer, outputGradient + tile * kTile + lane, update, step,
                      tile * layer.inputs * kTile + lane, group, carried);
      }
    }
  }
}

ExpressionLoss expressionTiles(const Expression& expression, float lambda, float scale, float* coefficients,
                               float* residual) {
  const int dimension = expression.dimension;
  const std::ptrdiff_t tileSize = (dimension + 1) * kTile;
  coefficients[expression.self] = 0;
  ExpressionLoss loss;
  for (int d = 0; d < dimension; ++d) {
    Floats low = hn::Zero(kTag);
    Floats high = low;
    for (int tile = 0; tile < expression.tiles; ++tile) {
      const float* atoms = expression.atoms + tile * tileSize + d * kTile;
      for (int lane = 0; lane < kTile; lane += 2 * kLanes) {
        low = hn::MulAdd(load(atoms + lane), load(coefficients + tile * kTile + lane), low);
        high =
            hn::MulAdd(load(atoms + lane + kLanes), load(coefficients + tile * kTile + lane + kLanes), high);
      }
    }
    residual[d] = total(low + high) - expression.point[d];
    loss.squaredResidual += residual[d] * residual[d];
  }
  Floats absolute = hn::Zero(kTag);
  for (int tile = 0; tile < expression.tiles; ++tile) {
    for (int lane = 0; lane < kTile; lane += 2 * kLanes) {
      const float* atoms = expression.atoms + tile * tileSize + lane;
      float* values = coefficients + tile * kTile + lane;
      const Floats lowValues = load(values) * load(atoms + dimension * kTile);
      const Floats highValues = load(values + kLanes) * load(atoms + dimension * kTile + kLanes);
      absolute += hn::Abs(lowValues) + hn::Abs(highValues);
      Floats low = signTimes(lambda, lowValues);
      Floats high = signTimes(lambda, highValues);
      for (int d = 0; d < dimension; ++d) {
        low = hn::MulAdd(all(residual[d]), load(atoms + d * kTile), low);
        high = hn::MulAdd(all(residual[d]), load(atoms + d * kTile + kLanes), high);
      }
      store(all(scale) * low, values);
      store(all(scale) * high, values + kLanes);
    }
  }
  coefficients[expression.self] = 0;
  loss.absoluteSum = total(absolute);
  return loss;
}

/// One xorshift generator for each place in a tile, so the numbers do not depend on the vector width.
void uniformTiles(std::span<float> values, float bound, std::uint64_t seed) {
  const hn::RebindToUnsigned<Tag> unsignedTag;
  const hn::RebindToSigned<Tag> signedTag;
  Random random(seed);
  std::uint32_t states[kTile];
  for (std::uint32_t& state : states) state = static_cast<std::uint32_t>(random.next()) | 1U;
  for (std::size_t at = 0; at < values.size(); at += kLanes) {
    auto state = hn::LoadU(unsignedTag, states + at % kTile);
    state = hn::Xor(state, hn::ShiftLeft<13>(state));
    state = hn::Xor(state, hn::ShiftRight<17>(state));
    state = hn::Xor(state, hn::ShiftLeft<5>(state));
    hn::StoreU(state, unsignedTag, states + at % kTile);
    store(hn::ConvertTo(kTag, hn::BitCast(signedTag, state)) * all(bound * 0x1p-31F), &values[at]);
  }
}

}  // namespace escm::core::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace escm::core {

HWY_EXPORT(forwardTiles);
HWY_EXPORT(backwardTiles);
HWY_EXPORT(expressionTiles);
HWY_EXPORT(uniformTiles);

void layerForward(const TiledLayer& layer, const float* weights, float* output) {
  HWY_DYNAMIC_DISPATCH(forwardTiles)(layer, weights, output);
}

void layerBackward(const TiledLayer& layer, const float* outputGradient, const LayerUpdate& update,
                   const AdamStep& step) {
  thread_local FloatBuffer carried;
  const std::size_t needed = static_cast<std::size_t>(layer.inputs) * kTile;
  if (carried.size() < needed) carried = FloatBuffer(needed);
  HWY_DYNAMIC_DISPATCH(backwardTiles)(layer, outputGradient, update, step, carried.data());
}

ExpressionLoss expressionGradient(const Expression& expression, float lambda, float scale,
                                  float* coefficients, float* residual) {
  return HWY_DYNAMIC_DISPATCH(expressionTiles)(expression, lambda, scale, coefficients, residual);
}

void fillUniform(std::span<float> values, float bound, std::uint64_t seed) {
  HWY_DYNAMIC_DISPATCH(uniformTiles)(values, bound, seed);
}

}  // namespace escm::core
#endif

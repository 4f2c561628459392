#include "core/methods/sparse/kernels.h"

#include <algorithm>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/methods/sparse/kernels_simd.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace escm::core::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;
using AtomLanes = hn::CappedTag<float, kAtomPadding>;

void sumColumnsKernel(std::span<const WeightedColumn> columns, int size, float* sum) {
  const AtomLanes d;
  const int lanes = static_cast<int>(hn::Lanes(d));
  int i = 0;
  for (; i + 4 * lanes <= size; i += 4 * lanes) {
    auto first = hn::Zero(d), second = first, third = first, fourth = first;
    for (const WeightedColumn& column : columns) {
      const auto weight = hn::Set(d, column.weight);
      first = hn::MulAdd(weight, hn::LoadU(d, column.values + i), first);
      second = hn::MulAdd(weight, hn::LoadU(d, column.values + i + lanes), second);
      third = hn::MulAdd(weight, hn::LoadU(d, column.values + i + 2 * lanes), third);
      fourth = hn::MulAdd(weight, hn::LoadU(d, column.values + i + 3 * lanes), fourth);
    }
    hn::StoreU(first, d, sum + i);
    hn::StoreU(second, d, sum + i + lanes);
    hn::StoreU(third, d, sum + i + 2 * lanes);
    hn::StoreU(fourth, d, sum + i + 3 * lanes);
  }
  for (; i < size; i += lanes) {
    auto total = hn::Zero(d);
    for (const WeightedColumn& column : columns) {
      total = hn::MulAdd(hn::Set(d, column.weight), hn::LoadU(d, column.values + i), total);
    }
    hn::StoreU(total, d, sum + i);
  }
}

void dotColumnsKernel(const float* columns, int count, const float* vector, int size, float* products) {
  const AtomLanes d;
  const int lanes = static_cast<int>(hn::Lanes(d));
  for (int column = 0; column < count; column += 4) {
    // Four sums at once hide the latency of each; past the end they repeat the last column.
    const auto place = [&](int offset) { return std::min(column + offset, count - 1); };
    const float *firstColumn = columns + place(0) * size, *secondColumn = columns + place(1) * size,
                *thirdColumn = columns + place(2) * size, *fourthColumn = columns + place(3) * size;
    auto first = hn::Zero(d), second = first, third = first, fourth = first;
    for (int i = 0; i < size; i += lanes) {
      const auto values = hn::LoadU(d, vector + i);
      first = hn::MulAdd(values, hn::LoadU(d, firstColumn + i), first);
      second = hn::MulAdd(values, hn::LoadU(d, secondColumn + i), second);
      third = hn::MulAdd(values, hn::LoadU(d, thirdColumn + i), third);
      fourth = hn::MulAdd(values, hn::LoadU(d, fourthColumn + i), fourth);
    }
    products[place(0)] = hn::GetLane(hn::SumOfLanes(d, first));
    products[place(1)] = hn::GetLane(hn::SumOfLanes(d, second));
    products[place(2)] = hn::GetLane(hn::SumOfLanes(d, third));
    products[place(3)] = hn::GetLane(hn::SumOfLanes(d, fourth));
  }
}

void shrinkAndReflectKernel(const float* fitted, const float* usable, float threshold, int size, float* dual,
                            float* start) {
  const AtomLanes d;
  for (int i = 0; i < size; i += static_cast<int>(hn::Lanes(d))) {
    const auto sum = hn::Add(hn::LoadU(d, fitted + i), hn::LoadU(d, dual + i));
    const auto clipped = hn::Min(hn::Max(sum, hn::Set(d, -threshold)), hn::Set(d, threshold));
    const auto taken = hn::IfThenElse(hn::Gt(hn::LoadU(d, usable + i), hn::Zero(d)), clipped, sum);
    hn::StoreU(taken, d, dual + i);
    hn::StoreU(hn::Sub(sum, hn::Add(taken, taken)), d, start + i);
  }
}

void removeDirectionKernel(const float* along, float gain, int size, float* correlations, float* outside) {
  const AtomLanes d;
  for (int i = 0; i < size; i += static_cast<int>(hn::Lanes(d))) {
    const auto part = hn::LoadU(d, along + i);
    hn::StoreU(hn::NegMulAdd(part, hn::Set(d, gain), hn::LoadU(d, correlations + i)), d, correlations + i);
    hn::StoreU(hn::NegMulAdd(part, part, hn::LoadU(d, outside + i)), d, outside + i);
  }
}

void scoreAtomsKernel(const float* correlations, const float* outside, bool divide, int size, float* scores) {
  const AtomLanes d;
  for (int i = 0; i < size; i += static_cast<int>(hn::Lanes(d))) {
    const auto correlation = hn::LoadU(d, correlations + i);
    const auto length = hn::LoadU(d, outside + i);
    auto score = hn::Mul(correlation, correlation);
    if (divide) score = hn::Div(score, length);
    hn::StoreU(hn::IfThenElseZero(hn::Gt(length, hn::Set(d, kLeastOutside)), score), d, scores + i);
  }
}

int takeBestScoreKernel(float* scores, int size, float floor) {
  const AtomLanes d;
  const int lanes = static_cast<int>(hn::Lanes(d));
  auto best = hn::Zero(d);
  for (int i = 0; i < size; i += lanes) best = hn::Max(best, hn::LoadU(d, scores + i));
  best = hn::MaxOfLanes(d, best);
  if (hn::GetLane(best) <= floor) return -1;
  for (int i = 0; i < size; i += lanes) {
    const auto lane = hn::FindFirstTrue(d, hn::Eq(hn::LoadU(d, scores + i), best));
    if (lane < 0) continue;
    scores[i + lane] = 0;
    return i + static_cast<int>(lane);
  }
  return -1;
}

}  // namespace escm::core::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace escm::core {

HWY_EXPORT(sumColumnsKernel);
HWY_EXPORT(dotColumnsKernel);
HWY_EXPORT(shrinkAndReflectKernel);
HWY_EXPORT(removeDirectionKernel);
HWY_EXPORT(scoreAtomsKernel);
HWY_EXPORT(takeBestScoreKernel);

void sumColumns(std::span<const WeightedColumn> columns, int size, float* sum) {
  HWY_DYNAMIC_DISPATCH(sumColumnsKernel)(columns, size, sum);
}

void dotColumns(const float* columns, int count, const float* vector, int size, float* products) {
  HWY_DYNAMIC_DISPATCH(dotColumnsKernel)(columns, count, vector, size, products);
}

void shrinkAndReflect(const float* fitted, const float* usable, float threshold, int size, float* dual,
                      float* start) {
  HWY_DYNAMIC_DISPATCH(shrinkAndReflectKernel)(fitted, usable, threshold, size, dual, start);
}

void removeDirection(const float* along, float gain, int size, float* correlations, float* outside) {
  HWY_DYNAMIC_DISPATCH(removeDirectionKernel)(along, gain, size, correlations, outside);
}

void scoreAtoms(const float* correlations, const float* outside, bool divide, int size, float* scores) {
  HWY_DYNAMIC_DISPATCH(scoreAtomsKernel)(correlations, outside, divide, size, scores);
}

int takeBestScore(float* scores, int size, float floor) {
  return HWY_DYNAMIC_DISPATCH(takeBestScoreKernel)(scores, size, floor);
}

}  // namespace escm::core
#endif

#include "core/features/links.h"
#include "core/methods/link/cell.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/methods/link/cell_simd.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace escm::core::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

void advanceLanes(const CellStep& step) {
  const hn::CappedTag<float, 16> tag;
  const int size = step.hidden * kLinks;
  const auto one = hn::Set(tag, 1);
  // Lambert's continued fraction for tanh, cut after seven terms: within 1e-4, for one division.
  const auto squash = [&](float* values, int count, float scale, float shift, const float* from) HWY_ATTR {
    for (int i = 0; i < count; i += static_cast<int>(hn::Lanes(tag))) {
      const auto x = hn::Min(hn::Max(hn::LoadU(tag, from + i) * hn::Set(tag, scale), hn::Set(tag, -4.97F)),
                             hn::Set(tag, 4.97F));
      const auto square = x * x;
      const auto series = [&](float a, float b, float c) HWY_ATTR {
        const auto inner =
            hn::MulAdd(hn::MulAdd(square, hn::Set(tag, a), hn::Set(tag, b)), square, hn::Set(tag, c));
        return hn::MulAdd(inner, square, one);
      };
      constexpr float kWhole = 135135;
      const auto value = x * series(1 / kWhole, 378 / kWhole, 17325 / kWhole) /
                         series(28 / kWhole, 3150 / kWhole, 62370 / kWhole);
      hn::StoreU(hn::MulAdd(value, hn::Set(tag, scale), hn::Set(tag, shift)), tag, values + i);
    }
  };
  float* const input = step.gates;
  const float* const forget = input + size;
  float* const candidate = input + 2 * size;
  float* const output = input + 3 * size;
  // The logistic function is tanh at half scale.
  squash(input, 2 * size, 0.5F, 0.5F, input);
  squash(candidate, size, 1, 0, candidate);
  squash(output, size, 0.5F, 0.5F, output);
  for (int i = 0; i < size; i += static_cast<int>(hn::Lanes(tag))) {
    hn::StoreU(hn::MulAdd(hn::LoadU(tag, forget + i), hn::LoadU(tag, step.cellBefore + i),
                          hn::LoadU(tag, input + i) * hn::LoadU(tag, candidate + i)),
               tag, step.cell + i);
  }
  squash(step.squashed, size, 1, 0, step.cell);
  for (int i = 0; i < size; i += static_cast<int>(hn::Lanes(tag)))
    hn::StoreU(hn::LoadU(tag, output + i) * hn::LoadU(tag, step.squashed + i), tag, step.state + i);
}

void rectifyLanes(int units, const float* one, const float* other, const float* bias, float* result) {
  const hn::CappedTag<float, 16> tag;
  for (int i = 0; i < units * kLinks; i += static_cast<int>(hn::Lanes(tag))) {
    auto sum = hn::LoadU(tag, one + i) + hn::Set(tag, bias[i / kLinks]);
    if (other != nullptr) sum += hn::LoadU(tag, other + i);
    hn::StoreU(hn::Max(sum, hn::Zero(tag)), tag, result + i);
  }
}

}  // namespace escm::core::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace escm::core {

HWY_EXPORT(advanceLanes);
HWY_EXPORT(rectifyLanes);

void rectify(int units, const float* one, const float* other, const float* bias, float* result) {
  HWY_DYNAMIC_DISPATCH(rectifyLanes)(units, one, other, bias, result);
}

void advanceCell(const CellStep& step) {
  HWY_DYNAMIC_DISPATCH(advanceLanes)(step);
}

}  // namespace escm::core
#endif

#include <bit>
#include <cstdint>
#include <limits>

#include "core/base/rank.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/base/rank_simd.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace escm::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

/// Floats map to integers of the same order, in which halving an interval always ends.
HWY_INLINE std::int32_t flipNegative(std::int32_t bits) {
  return bits < 0 ? std::numeric_limits<std::int32_t>::min() - bits : bits;
}

RankLimit cutByBisection(std::span<const float> values, int count) {
  const hn::ScalableTag<float> tag;
  const std::size_t lanes = hn::Lanes(tag);
  const std::size_t whole = values.size() / lanes * lanes;
  auto least = hn::Set(tag, values[0]);
  auto most = least;
  for (std::size_t i = 0; i < whole; i += lanes) {
    const auto some = hn::LoadU(tag, &values[i]);
    least = hn::Min(least, some);
    most = hn::Max(most, some);
  }
  RankLimit cut{hn::GetLane(hn::MinOfLanes(tag, least)), 0};
  float greatest = hn::GetLane(hn::MaxOfLanes(tag, most));
  for (const float value : values.subspan(whole)) {
    cut.value = value < cut.value ? value : cut.value;
    greatest = value > greatest ? value : greatest;
  }

  std::int64_t low = flipNegative(std::bit_cast<std::int32_t>(cut.value));
  std::int64_t high = std::int64_t{flipNegative(std::bit_cast<std::int32_t>(greatest))} + 1;
  while (high - low > 1 && cut.below < count) {
    const std::int64_t middle = low + (high - low) / 2;
    const auto trial = std::bit_cast<float>(flipNegative(static_cast<std::int32_t>(middle)));
    const auto limit = hn::Set(tag, trial);
    int below = 0;
    for (std::size_t i = 0; i < whole; i += lanes) {
      below += static_cast<int>(hn::CountTrue(tag, hn::Lt(hn::LoadU(tag, &values[i]), limit)));
    }
    for (const float value : values.subspan(whole)) below += static_cast<int>(value < trial);
    if (below > count) {
      high = middle;
    } else {
      low = middle;
      cut = {trial, below};
    }
  }
  return cut;
}

}  // namespace escm::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace escm {

HWY_EXPORT(cutByBisection);

RankLimit cutAtRank(std::span<const float> values, int count) {
  return HWY_DYNAMIC_DISPATCH(cutByBisection)(values, count);
}

}  // namespace escm
#endif

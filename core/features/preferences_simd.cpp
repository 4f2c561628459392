#include "core/base/rank.h"
#include "core/features/preferences.h"

// Counting bits takes one instruction on this target.
#define HWY_WANT_AVX3_DL
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/features/preferences_simd.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace escm::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

void markBest(const HypothesisBatch& batch, bool epipolar, Match match, int count, std::uint64_t* words) {
  const hn::ScalableTag<float> tag;
  const auto x = hn::Set(tag, match.x), y = hn::Set(tag, match.y);
  const auto u = hn::Set(tag, match.u), v = hn::Set(tag, match.v);
  const auto tiny = hn::Set(tag, 1e-20F);
  alignas(64) std::array<float, kBatch> residuals;
  for (std::size_t i = 0; i < kBatch; i += hn::Lanes(tag)) {
    const auto entry = [&](int index) HWY_ATTR { return hn::Load(tag, &batch.entries[index][i]); };
    const auto a = hn::MulAdd(entry(0), x, hn::MulAdd(entry(1), y, entry(2)));
    const auto b = hn::MulAdd(entry(3), x, hn::MulAdd(entry(4), y, entry(5)));
    const auto c = hn::MulAdd(entry(6), x, hn::MulAdd(entry(7), y, entry(8)));
    // The squared distance from the epipolar line (a, b, c), or from the transferred point.
    const auto along = epipolar ? hn::MulAdd(a, u, hn::MulAdd(b, v, c)) : hn::NegMulAdd(c, u, a);
    const auto across = epipolar ? hn::Zero(tag) : hn::NegMulAdd(c, v, b);
    const auto scale = epipolar ? hn::MulAdd(a, a, b * b) : c * c;
    hn::Store(hn::MulAdd(along, along, hn::MulAdd(across, across, tiny)) / (scale + tiny), tag,
              &residuals[i]);
  }
  const auto limit = hn::Set(tag, cutAtRank(residuals, count).value);
  for (std::size_t i = 0; i < kBatch; i += hn::Lanes(tag)) {
    std::uint64_t bits = 0;
    hn::StoreMaskBits(tag, hn::Lt(hn::Load(tag, &residuals[i]), limit),
                      reinterpret_cast<std::uint8_t*>(&bits));
    words[i / 64] |= bits << (i % 64);
  }
}

void countSharedBits(std::span<const std::uint64_t> words, int stride, int point, float* shared) {
  const hn::CappedTag<std::uint64_t, 8> tag;
  for (int first = 0; first < stride; first += static_cast<int>(hn::Lanes(tag))) {
    auto sum = hn::Zero(tag);
    for (std::size_t row = 0; row < words.size(); row += stride) {
      sum +=
          hn::PopulationCount(hn::And(hn::Set(tag, words[row + point]), hn::LoadU(tag, &words[row + first])));
    }
    const hn::RebindToSigned<decltype(tag)> whole;
    const hn::Rebind<double, decltype(tag)> wide;
    const hn::Rebind<float, decltype(tag)> narrow;
    hn::StoreU(hn::DemoteTo(narrow, hn::ConvertTo(wide, hn::BitCast(whole, sum))), narrow, shared + first);
  }
}

}  // namespace escm::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace escm {

HWY_EXPORT(markBest);
HWY_EXPORT(countSharedBits);

void markPreferred(const HypothesisBatch& batch, bool epipolar, Match match, int count,
                   std::uint64_t* words) {
  HWY_DYNAMIC_DISPATCH(markBest)(batch, epipolar, match, count, words);
}

void countShared(std::span<const std::uint64_t> words, int stride, int point, float* shared) {
  HWY_DYNAMIC_DISPATCH(countSharedBits)(words, stride, point, shared);
}

}  // namespace escm
#endif

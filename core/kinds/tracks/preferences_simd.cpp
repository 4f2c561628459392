#include "core/base/rank.h"
#include "core/kinds/tracks/preferences.h"

// Counting bits takes one instruction on this target.
#define HWY_WANT_AVX3_DL
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/kinds/tracks/preferences_simd.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace escm::core::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

void markBest(const HypothesisBatch& batch, const Eigen::Vector4f& point, int count, std::uint64_t* words) {
  const hn::ScalableTag<float> tag;
  alignas(64) std::array<float, kBatch> residuals;
  for (std::size_t i = 0; i < kBatch; i += hn::Lanes(tag)) {
    auto sum = hn::Load(tag, &batch.parts[4][i]);
    for (int part = 0; part < 4; ++part)
      sum = hn::MulAdd(hn::Load(tag, &batch.parts[part][i]), hn::Set(tag, point[part]), sum);
    // The floor is below what single precision resolves here, and shortens the search for the cut.
    hn::Store(hn::Abs(sum) + hn::Set(tag, 1e-8F), tag, &residuals[i]);
  }
  const auto limit = hn::Set(tag, cutAtRank(residuals, count).value);
  for (std::size_t i = 0; i < kBatch; i += hn::Lanes(tag)) {
    std::uint64_t bits = 0;
    hn::StoreMaskBits(tag, hn::Lt(hn::Load(tag, &residuals[i]), limit),
                      reinterpret_cast<std::uint8_t*>(&bits));
    words[i / 64] |= bits << (i % 64);
  }
}

void countSharedBits(std::span<const std::uint64_t> own, const std::uint64_t* others, int stride,
                     float* shared) {
  const hn::CappedTag<std::uint64_t, 8> tag;
  for (int first = 0; first < stride; first += static_cast<int>(hn::Lanes(tag))) {
    auto sum = hn::Zero(tag);
    for (std::size_t word = 0; word < own.size(); ++word) {
      sum += hn::PopulationCount(
          hn::And(hn::Set(tag, own[word]), hn::LoadU(tag, others + word * stride + first)));
    }
    const hn::RebindToSigned<decltype(tag)> whole;
    const hn::Rebind<double, decltype(tag)> wide;
    const hn::Rebind<float, decltype(tag)> narrow;
    hn::StoreU(hn::DemoteTo(narrow, hn::ConvertTo(wide, hn::BitCast(whole, sum))), narrow, shared + first);
  }
}

}  // namespace escm::core::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace escm::core {

HWY_EXPORT(markBest);
HWY_EXPORT(countSharedBits);

void markPreferred(const HypothesisBatch& batch, const Eigen::Vector4f& point, int count,
                   std::uint64_t* words) {
  HWY_DYNAMIC_DISPATCH(markBest)(batch, point, count, words);
}

void countShared(std::span<const std::uint64_t> own, const std::uint64_t* others, int stride, float* shared) {
  HWY_DYNAMIC_DISPATCH(countSharedBits)(own, others, stride, shared);
}

}  // namespace escm::core
#endif

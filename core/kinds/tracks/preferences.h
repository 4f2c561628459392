#pragma once

#include <Eigen/Core>
#include <array>
#include <cstdint>
#include <span>

namespace escm::core {

/// Hypotheses are tested in batches of this many.
inline constexpr int kBatch = 256;
inline constexpr int kBatchWords = kBatch / 64;

/// Hyperplanes in four dimensions: the four parts of each one's unit normal, then its offset.
struct alignas(64) HypothesisBatch {
  std::array<std::array<float, kBatch>, 5> parts{};
};

/// Sets the bits of the `count` hyperplanes that lie nearest to a point.
void markPreferred(const HypothesisBatch& batch, const Eigen::Vector4f& point, int count,
                   std::uint64_t* words);

/// How many bits `own` shares with each of many points. `others` has a row of `stride` points for each word
/// of `own`; `stride` is a multiple of 8.
void countShared(std::span<const std::uint64_t> own, const std::uint64_t* others, int stride, float* shared);

}  // namespace escm::core

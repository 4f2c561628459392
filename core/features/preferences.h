#pragma once

#include <cstdint>
#include <span>

#include "core/features/motion_models.h"

namespace escm {

#ifndef HYP
#define HYP 256
#endif
/// Hypotheses are tested in batches of this many.
inline constexpr int kBatch = HYP;
inline constexpr int kBatchWords = kBatch / 64;

/// For each of a matrix's nine entries, its value in every hypothesis.
struct alignas(64) HypothesisBatch {
  std::array<std::array<float, kBatch>, 9> entries{};
};

/// Sets the bits of the `count` hypotheses that explain a match best.
void markPreferred(const HypothesisBatch& batch, bool epipolar, Match match, int count, std::uint64_t* words);

/// How many bits one point's words share with each point's. `words` has a row of `stride` points for each
/// word; `stride` is a multiple of 8.
void countShared(std::span<const std::uint64_t> words, int stride, int point, float* shared);

}  // namespace escm

#pragma once

#include <cmath>
#include <cstdint>
#include <numbers>

namespace escm {

/// SplitMix64. Unlike <random>'s distributions, it gives the same numbers with every standard library,
/// and it is free to seed, so each parallel task can have a stream of its own.
class Random {
 public:
  explicit Random(std::uint64_t seed, std::uint64_t stream = 0) : state_(mix(mix(seed + kStep) + stream)) {}

  std::uint64_t next() { return mix(state_ += kStep); }
  /// In [0, 1).
  float uniform() { return static_cast<float>(next() >> 40) * 0x1p-24F; }
  float uniform(float low, float high) { return low + (high - low) * uniform(); }
  /// In [0, count).
  int below(int count) { return static_cast<int>((next() >> 32) * static_cast<std::uint64_t>(count) >> 32); }
  /// An index drawn in proportion to weights that sum to `total`.
  int weighted(const auto& weights, float total) {
    double left = uniform() * total;
    int index = 0;
    while (index + 1 < static_cast<int>(weights.size()) && (left -= weights[index]) >= 0) ++index;
    return index;
  }
  float normal() {
    const float radius = std::sqrt(-2 * std::log(1 - uniform()));
    return radius * std::cos(2 * std::numbers::pi_v<float> * uniform());
  }

 private:
  static constexpr std::uint64_t kStep = 0x9e3779b97f4a7c15;
  static std::uint64_t mix(std::uint64_t z) {
    z = (z ^ (z >> 30)) * 0xbf58476d1ce4e5b9;
    z = (z ^ (z >> 27)) * 0x94d049bb133111eb;
    return z ^ (z >> 31);
  }

  std::uint64_t state_;
};

}  // namespace escm

#pragma once

#include <span>

namespace escm {

/// `below` values are less than `value`. If that is short of the count asked for, enough equal it.
struct RankLimit {
  float value = 0;
  int below = 0;
};

/// Where to cut so that the `count` least of more than `count` values lie below. It bisects on vector
/// counts, which on a few hundred values is several times quicker than std::nth_element.
RankLimit cutAtRank(std::span<const float> values, int count);

}  // namespace escm

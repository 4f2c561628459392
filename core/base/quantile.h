#pragma once

#include <algorithm>
#include <vector>

namespace escm {

/// The value that this share of the others lies below. It reorders the values, of which there must be some.
template <typename Number>
Number quantileOf(std::vector<Number>& values, double share) {
  const auto rank = static_cast<std::ptrdiff_t>(share * static_cast<double>(values.size()));
  const auto chosen = values.begin() + std::min(rank, std::ssize(values) - 1);
  std::ranges::nth_element(values, chosen);
  return *chosen;
}

}  // namespace escm

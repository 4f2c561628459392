#pragma once

#include <span>

#include "core/base/matrix.h"

namespace escm::core {

/// The spread of some cells' values at each level; NaN where none has one.
struct Profile {
  /// The 10th, 50th and 90th percentiles.
  Vector low;
  Vector median;
  Vector high;
};

/// `values` is points x levels.
Profile profileOf(const Matrix& values, std::span<const int> points);

}  // namespace escm::core

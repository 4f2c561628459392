#pragma once

#include <vector>

#include "core/data/monitor.h"

namespace escm {

/// The inner products of atoms, with rows of zeros added so that the kernels need no remainder loop.
/// Throws Error if they would not fit in memory.
Matrix paddedGram(const Matrix& atoms, const Monitor& monitor);

/// One point to be written as a sum of a few others.
struct Target {
  /// From paddedGram.
  const Matrix& gram;
  int atom;
  /// For each row of the Gram matrix, the atom's squared length if it may be used, and 0 if not.
  const Vector& usable;
};

struct Term {
  int atom;
  float weight;
};

}  // namespace escm

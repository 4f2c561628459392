#pragma once

#include "core/base/columns.h"
#include "core/data/monitor.h"

namespace escm::core {

/// Throws Error if the Gram matrix would not fit in memory, with this many atoms for each point.
void requireGramMemory(int points, int views);

/// The inner products of atoms, with rows of zeros added so that the kernels need no remainder loop.
Matrix paddedGram(const Matrix& atoms, const Monitor& monitor);

/// One point to be written as a sum of a few others.
struct Target {
  /// From paddedGram.
  const Matrix& gram;
  int atom;
  /// For each row of the Gram matrix, the atom's squared length if it may be used, and 0 if not.
  const Vector& usable;
};

}  // namespace escm::core

#pragma once

#include <vector>

#include "core/features/problem.h"

namespace escm::core {

/// The last snapshot's coefficients, renumbered for the points of the present one. Points that left lose
/// their rows and columns, and points that arrived get empty ones (section III-C of the paper).
class History {
 public:
  History(const SparseMatrix& coefficients, const Snapshot& before, const Snapshot& now);

  const SparseMatrix& coefficients() const { return coefficients_; }
  /// The column that a point had in the last snapshot, or -1 if it is new.
  int formerColumn(int column) const { return formerColumns_[column]; }
  bool remembers(int column) const { return coefficients_.col(column).nonZeros() > 0; }

  /// alpha * present + (1 - alpha) * past. A point with no past takes the present in full.
  SparseMatrix blendedWith(const SparseMatrix& present, float alpha) const;

 private:
  std::vector<int> formerColumns_;
  SparseMatrix coefficients_;
};

}  // namespace escm::core

#pragma once

#include <vector>

#include "core/methods/sparse/gram.h"
#include "core/methods/sparse/kernels.h"

namespace escm::core {

struct GreedySettings {
  int rounds = 1;
  int atomsPerRound = 1;
  /// OMP takes the atom most correlated with the residual. AOLS (Hashemi and Vikalo 2018) takes those that
  /// shrink it most: it divides by the length of each atom's part outside the span chosen so far.
  bool leastSquares = false;
};

/// OMP and AOLS on a Gram matrix, whose Cholesky factor grows by a column with each atom. One solver serves
/// one thread, and keeps its storage from point to point.
class GreedySolver {
 public:
  explicit GreedySolver(GreedySettings settings) : settings_(settings) {}

  /// If `opening` is not empty, the first round chooses by these correlations instead of the target's.
  std::vector<Entry> solve(const Target& target, const Vector& opening);

 private:
  /// Returns the squared length that the residual loses.
  float add(const Matrix& gram, int atom);

  GreedySettings settings_;
  /// Column i holds every atom's component on the i-th orthonormal direction.
  Matrix along_;
  Vector correlations_, outside_, scores_;
  /// The chosen atoms, each with the target's component on its direction.
  std::vector<Entry> chosen_;
  std::vector<WeightedColumn> columns_;
};

}  // namespace escm::core

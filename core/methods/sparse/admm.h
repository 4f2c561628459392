#pragma once

#include <vector>

#include "core/methods/sparse/gram.h"

namespace escm::core {

/// The lasso as the published SSC solves it: 200 steps of ADMM with rho equal to the fit weight. Stopping
/// there leaves more links than the optimum has, which keeps low-dimensional clusters in one piece. The Gram
/// matrix has rank D, so a step costs D N for each point.
class AdmmSolver {
 public:
  /// The fit's weight is fitWeight / mu.
  AdmmSolver(const Matrix& atoms, float fitWeight, float mu);

  /// Safe to call from several threads.
  std::vector<Entry> solve(const Target& target) const;

 private:
  /// Atoms x D, padded: the atoms on their principal axes, where the inverse that ADMM needs is diagonal.
  Matrix rotated_;
  Vector inverse_;
  float threshold_;
};

}  // namespace escm::core

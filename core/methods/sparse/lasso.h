#pragma once

#include <vector>

#include "core/methods/sparse/gram.h"
#include "core/methods/sparse/kernels.h"

namespace escm::core {

/// Minimises 1/2 |x - X c|^2 + penalty |c|_1 exactly, by an active set of atoms with fixed signs (as in Lee,
/// Battle, Raina and Ng 2007). All atoms are scanned only now and then, for a pool of likely entrants. One
/// solver serves one thread, and keeps its storage from point to point.
class LassoSolver {
 public:
  std::vector<Entry> solve(const Target& target, float penalty);

 private:
  struct Active {
    int atom;
    double sign;
    double weight;
    /// The atom's correlation with the target, less the penalty.
    double pull;
  };

  std::vector<int> likelyEntrants(const Target& target, float threshold);
  bool enter(const Target& target, int atom, double sign, double penalty);
  void leave(int place);
  /// Moves to the optimum for the active signs, dropping atoms whose weights reach 0 on the way.
  void descend();

  std::vector<Active> active_;
  /// The upper Cholesky factor of the active atoms' Gram matrix.
  Eigen::MatrixXd factor_;
  Eigen::VectorXd optimum_;
  Vector correlations_, scores_;
  std::vector<WeightedColumn> columns_;
};

}  // namespace escm::core

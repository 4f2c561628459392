#pragma once

#include <vector>

#include "core/data/monitor.h"

// Independent subspace analysis with a sparsity prior (Su, Wu, Yin, Li and Sun). W is square and orthogonal,
// and pool l joins its rows l and l + m: y_l = sqrt((w_l x)^2 + (w_(l+m) x)^2).
namespace escm::core {

/// The pools' outputs y, given the filters' responses W x in columns.
Matrix pooledResponses(const Matrix& responses);

/// The mean over outputs of y + lambda / 2 (Y - Y C)^2, where a column of Y is all outputs for one picture.
class IsaObjective {
 public:
  /// Each batch holds whitened patches from the same few places of every picture, one picture after another.
  /// `prior` is C, pictures x pictures.
  IsaObjective(std::vector<Matrix> batches, const SparseMatrix& prior, float lambda);

  struct Value {
    /// The prior's term is the reconstruction.
    LossTerms loss;
    Eigen::MatrixXd gradient;

    double total() const { return loss.reconstruction + loss.sparsity; }
  };

  Value at(const Eigen::MatrixXd& weights, const Monitor& monitor) const;
  int dimension() const { return static_cast<int>(batches_.front().rows()); }

 private:
  Value batchSums(const Matrix& weights, const Matrix& patches) const;

  std::vector<Matrix> batches_;
  /// I - C and its transpose.
  SparseMatrix misfit_, misfitTransposed_;
  float lambda_;
};

struct TrainedIsa {
  Eigen::MatrixXd weights;
  std::vector<LossTerms> loss;
};

/// Full-batch projected gradient from a random rotation, with a backtracking step. It ends early when no
/// step lowers the loss.
TrainedIsa trainIsa(const IsaObjective& objective, int epochs, int seed, const Monitor& monitor);

}  // namespace escm::core

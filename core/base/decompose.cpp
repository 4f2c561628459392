#include "core/base/decompose.h"

#include <Eigen/Eigenvalues>

namespace escm {

Eigenpairs symmetricEigenpairs(const Eigen::MatrixXd& symmetric) {
  const Eigen::SelfAdjointEigenSolver<Eigen::MatrixXd> solver(symmetric);
  return {solver.eigenvalues().reverse(), solver.eigenvectors().rowwise().reverse()};
}

}  // namespace escm

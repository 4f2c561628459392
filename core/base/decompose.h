#pragma once

#include "core/base/matrix.h"

namespace escm {

/// Eigenvalues in falling order, and their vectors as columns.
struct Eigenpairs {
  Eigen::VectorXd values;
  Eigen::MatrixXd vectors;
};

/// The one place that instantiates a dense eigensolver, which is slow to compile.
Eigenpairs symmetricEigenpairs(const Eigen::MatrixXd& symmetric);

}  // namespace escm

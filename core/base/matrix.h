#pragma once

#include <Eigen/Core>
#include <Eigen/SparseCore>
#include <vector>

namespace escm {

using Matrix = Eigen::MatrixXf;
using Vector = Eigen::VectorXf;
using SparseMatrix = Eigen::SparseMatrix<float>;

/// One cluster number for each point, counting from 0.
using Labels = std::vector<int>;
/// The label of a point that is absent, or whose truth is unknown.
inline constexpr int kNoLabel = -1;

}  // namespace escm

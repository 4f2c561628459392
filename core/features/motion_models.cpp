#include "core/features/motion_models.h"

#include <Eigen/Core>
#include <Eigen/Geometry>
#include <cmath>

namespace escm {
namespace {

/// A vector at right angles to the columns, by elimination on each column's largest entry.
template <int Size>
Eigen::Matrix<double, Size, 1> nullVector(Eigen::Matrix<double, Size, Size - 1> equations) {
  std::array<int, Size - 1> pivots{};
  Eigen::Matrix<double, Size, 1> solution = Eigen::Matrix<double, Size, 1>::Ones();
  for (int i = 0; i < Size - 1; ++i) {
    const double largest = equations.col(i).cwiseAbs().maxCoeff(&pivots[i]);
    if (largest == 0) {
      pivots[i] = -1;
      continue;
    }
    equations.col(i) *= 1 / equations(pivots[i], i);
    solution[pivots[i]] = 0;
    for (int later = i + 1; later < Size - 1; ++later) {
      equations.col(later) -= equations(pivots[i], later) * equations.col(i);
      equations(pivots[i], later) = 0;
    }
  }
  for (int i = Size - 2; i >= 0; --i) {
    if (pivots[i] >= 0) solution[pivots[i]] = -equations.col(i).dot(solution);
  }
  return solution;
}

/// Its rows are the lines through pairs of the columns: the inverse times the determinant.
Eigen::Matrix3d adjugateOf(const Eigen::Matrix3d& points) {
  Eigen::Matrix3d lines;
  for (int i = 0; i < 3; ++i) lines.row(i) = points.col((i + 1) % 3).cross(points.col((i + 2) % 3));
  return lines;
}

Eigen::Matrix3d fitTransfer(std::span<const Match> sample) {
  Eigen::Matrix3d from;
  Eigen::Matrix3d to;
  for (int i = 0; i < 3; ++i) {
    from.col(i) << sample[i].x, sample[i].y, 1;
    to.col(i) << sample[i].u, sample[i].v, 1;
  }
  const Eigen::Matrix3d inverse = adjugateOf(from);
  if (sample.size() == 3) return to * inverse;
  // Scale the three points so that the fourth has the same coordinates in both frames.
  const Eigen::Vector3d before = inverse * Eigen::Vector3d(sample[3].x, sample[3].y, 1);
  const Eigen::Vector3d after = adjugateOf(to) * Eigen::Vector3d(sample[3].u, sample[3].v, 1);
  const Eigen::Vector3d scales(after[0] * before[1] * before[2], before[0] * after[1] * before[2],
                               before[0] * before[1] * after[2]);
  return to * scales.asDiagonal() * inverse;
}

Eigen::Matrix3d fitAffineEpipolar(std::span<const Match> sample) {
  Eigen::Matrix<double, 5, 4> equations;
  for (int i = 0; i < 4; ++i) equations.col(i) << sample[i].u, sample[i].v, sample[i].x, sample[i].y, 1;
  const auto f = nullVector<5>(equations);
  return Eigen::Matrix3d{{0, 0, f[0]}, {0, 0, f[1]}, {f[2], f[3], f[4]}};
}

Eigen::Matrix3d fitEpipolar(std::span<const Match> sample) {
  Eigen::Matrix<double, 9, 8> equations;
  for (int i = 0; i < 8; ++i) {
    const Eigen::Vector3d from(sample[i].x, sample[i].y, 1);
    equations.col(i) << sample[i].u * from, sample[i].v * from, from;
  }
  return nullVector<9>(equations).reshaped(3, 3).transpose();
}

}  // namespace

Hypothesis fitMotion(MotionModel model, std::span<const Match> sample) {
  const Eigen::Matrix3d matrix = model == MotionModel::Epipolar         ? fitEpipolar(sample)
                                 : model == MotionModel::AffineEpipolar ? fitAffineEpipolar(sample)
                                                                        : fitTransfer(sample);
  const double largest = matrix.cwiseAbs().maxCoeff();
  Hypothesis hypothesis{};
  Eigen::Map<Eigen::Matrix<float, 3, 3, Eigen::RowMajor>>(hypothesis.data()) =
      (matrix * (largest > 0 ? 1 / largest : 0)).cast<float>();
  return hypothesis;
}

}  // namespace escm

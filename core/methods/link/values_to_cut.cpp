#include "core/methods/link/values_to_cut.h"

#include <cmath>
#include <ranges>

#include "core/features/value_links.h"

namespace escm::core {

Matrix expressed(const Matrix& values, const SparseMatrix& coefficients) {
  if (values.cols() == 0) return values;
  const Matrix moves = values * coefficients - values;
  const Eigen::ArrayXf squares = moves.colwise().squaredNorm();
  std::vector<float> sorted(squares.begin(), squares.end());
  const float limit = 2 * unusualSquare(sorted) + 1e-20F;
  return values + moves * (-(squares / limit).min(8).square()).exp().matrix().asDiagonal();
}

Matrix seriesAround(const Problem& problem, int t, Stretch snapshots) {
  constexpr float kFading = 0.95F;
  const Snapshot& now = problem.snapshots[t];
  const Eigen::Index rows = now.features.rows();
  Matrix all = Matrix::Zero(rows * snapshots.size(), now.size());
  for (int other = snapshots.first; other < snapshots.end; ++other) {
    const Matrix& features = problem.snapshots[other].features;
    const Vector mean = features.rowwise().mean();
    const auto weight = static_cast<float>(std::pow(kFading, std::abs(t - other)));
    for (const auto [column, there] : std::views::enumerate(columnsIn(problem.snapshots[other], now))) {
      if (there >= 0)
        all.col(column).segment((other - snapshots.first) * rows, rows) =
            weight * (features.col(there) - mean);
    }
  }
  return all;
}

}  // namespace escm::core

#include "core/methods/sparse/history.h"

#include <algorithm>

namespace escm::core {

History::History(const SparseMatrix& coefficients, const Snapshot& before, const Snapshot& now)
    : formerColumns_(columnsIn(before, now)), coefficients_(now.size(), now.size()) {
  const std::vector<int> presentColumns = columnsIn(now, before);
  coefficients_.reserve(coefficients.nonZeros());
  for (int column = 0; column < now.size(); ++column) {
    coefficients_.startVec(column);
    if (formerColumns_[column] < 0) continue;
    for (SparseMatrix::InnerIterator entry(coefficients, formerColumns_[column]); entry; ++entry) {
      const int row = presentColumns[entry.index()];
      if (row >= 0) coefficients_.insertBack(row, column) = entry.value();
    }
  }
  coefficients_.finalize();
}

SparseMatrix History::blendedWith(const SparseMatrix& present, float alpha) const {
  Vector weights(present.cols());
  for (int column = 0; column < present.cols(); ++column) weights[column] = remembers(column) ? alpha : 1;
  SparseMatrix blended = present * weights.asDiagonal() + (1 - alpha) * coefficients_;
  // Faded links go, or a long record would fill the matrix.
  blended.prune([](Eigen::Index, Eigen::Index, float value) { return std::abs(value) > 1e-4F; });
  return blended;
}

}  // namespace escm::core

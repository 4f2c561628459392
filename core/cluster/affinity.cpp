#include "core/cluster/affinity.h"

#include "core/base/columns.h"

namespace escm {

SparseMatrix symmetrised(const SparseMatrix& coefficients) {
  const SparseMatrix transposed = coefficients.transpose();
  SparseMatrix sum(coefficients.rows(), coefficients.cols());
  sum.reserve(2 * coefficients.nonZeros());
  sum = coefficients.cwiseAbs() + transposed.cwiseAbs();
  return sum;
}

SparseMatrix strongestInColumns(const SparseMatrix& matrix, int count) {
  return buildColumns(static_cast<int>(matrix.cols()), [&] {
    return [&](int column, std::vector<Entry>& entries) {
      for (SparseMatrix::InnerIterator entry(matrix, column); entry; ++entry) {
        if (entry.value() != 0) entries.push_back({entry.index(), entry.value()});
      }
      keepStrongest(entries, count);
    };
  });
}

}  // namespace escm

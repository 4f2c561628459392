#include "core/cluster/affinity.h"

#include <cmath>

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

Affinity blend(const Affinity& first, float firstWeight, const Affinity& second, float secondWeight) {
  Affinity sum{firstWeight * first.sparse + secondWeight * second.sparse,
               Matrix(first.factor.rows() + second.factor.rows(), first.size())};
  if (first.factor.size() > 0)
    sum.factor.topRows(first.factor.rows()) = std::sqrt(firstWeight) * first.factor;
  if (second.factor.size() > 0) {
    sum.factor.bottomRows(second.factor.rows()) = std::sqrt(secondWeight) * second.factor;
  }
  return sum;
}

}  // namespace escm

#pragma once

#include "core/base/matrix.h"

namespace escm {

/// A symmetric, non-negative similarity of points: sparse + factor^T factor. The low-rank part lets every
/// pair of points have a weak link at a cost that grows as N.
struct Affinity {
  SparseMatrix sparse;
  /// Rank x points; it may have no rows.
  Matrix factor{};

  int size() const { return static_cast<int>(sparse.cols()); }
};

/// |C| + |C|^T.
SparseMatrix symmetrised(const SparseMatrix& coefficients);

/// Keeps the entries of greatest magnitude in each column.
SparseMatrix strongestInColumns(const SparseMatrix& matrix, int count);

}  // namespace escm

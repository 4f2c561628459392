#pragma once

#include "core/base/matrix.h"

namespace escm::core {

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

/// The coefficients' magnitudes, weighted by how alike neighbours are and backed by that, over a background.
Affinity affinityAmongNeighbours(const SparseMatrix& coefficients, const SparseMatrix& neighbours,
                                 const Matrix& background);

/// The share of all weight that joins points with the same label.
double shareWithinClusters(const Affinity& affinity, const Labels& labels);

}  // namespace escm::core

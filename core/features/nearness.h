#pragma once

#include "core/data/monitor.h"

namespace escm::core {

/// Each column's `count` nearest, weighted by a Gaussian of the distance on that column's own scale.
SparseMatrix nearestNeighbours(const Matrix& points, int count, const Monitor& monitor);

/// Roughly how many clusters there are, at a small part of the cost of a spectrum: the number of sizeable
/// pieces that are left when points are joined only to those that are among their nearest in turn.
int pieceCount(const SparseMatrix& neighbours);

/// F with F^T F close to exp(sharpness * (cosine - 1)) between unit columns, by randomly pivoted Cholesky
/// (Chen, Epperly, Tropp and Webber 2022).
Matrix kernelFactor(const Matrix& features, float sharpness, const Monitor& monitor);

}  // namespace escm::core

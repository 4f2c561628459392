#pragma once

#include "core/methods/method.h"

// The methods that LSTM-ESCM is compared with. None looks ahead in time.
namespace escm {

/// k-means on each snapshot's plain measurements.
Solution solveKmeans(const Task& task);

/// Sparse self-expression of each snapshot by itself; with BP it is SSC (Elhamifar and Vidal 2013).
Solution solveStatic(const Task& task);

/// CESM (Hashemi and Vikalo 2018): C_t = alpha U + (1 - alpha) C_(t-1), with alpha learned.
Solution solveCesm(const Task& task);

/// AFFECT (Xu, Kliger and Hero 2014): the static affinities, smoothed with an estimated forgetting factor.
Solution solveAffect(const Task& task);

/// The coefficients of one snapshot by itself.
SparseMatrix staticCoefficients(const Task& task, const Snapshot& snapshot);

/// Spectral clustering of one snapshot by these coefficients.
Partition partitionByCoefficients(const Task& task, const Snapshot& snapshot,
                                  const SparseMatrix& coefficients);

/// Fills in the partition of every snapshot from its coefficients.
void partitionAll(const Task& task, Solution& solution);

}  // namespace escm

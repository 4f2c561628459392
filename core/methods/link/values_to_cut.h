#pragma once

#include "core/features/links.h"

// Where points fill a continuum, k-means cuts values, and the coefficients act through these.
namespace escm::core {

/// X C. A point that would move far further than most is one that its links cannot express, and it stays.
Matrix expressed(const Matrix& values, const SparseMatrix& coefficients);

/// The features of snapshot t's points in all these snapshots, one under another, fading with the time
/// between.
Matrix seriesAround(const Problem& problem, int t, Stretch snapshots);

}  // namespace escm::core

#pragma once

#include "core/data/monitor.h"

namespace escm {

/// Each singular direction scaled by s / sqrt(s^2 + noise), in unit columns of `dimension` rows. With no
/// noise these are the right singular vectors, which the paper uses.
Matrix whitened(const Matrix& points, int dimension, float noise);

/// Each unit column's `count` neighbours by their squared correlation, raised to a power.
SparseMatrix correlatedNeighbours(const Matrix& features, int count, int squarings, const Monitor& monitor);

}  // namespace escm

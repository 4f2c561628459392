#pragma once

#include "core/base/matrix.h"

namespace escm {

/// Columns scaled to length 1; a zero column stays zero.
Matrix unitColumns(Matrix matrix);

/// The columns' coordinates along the `count` leading left singular vectors, or as many as there are. Row i
/// has the length of singular value i. Nothing is centred.
Matrix singularCoordinates(const Matrix& points, int count);

/// The same after centring: principal components.
Matrix leadingComponents(const Matrix& points, int count);

/// How many of the columns differ, counted no further than `most`.
int distinctColumns(const Matrix& points, int most);

}  // namespace escm

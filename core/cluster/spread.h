#pragma once

#include "core/base/matrix.h"

namespace escm::core {

/// The number of rows of a block must be a multiple of this.
inline constexpr int kBlockRows = 16;

/// next = scale * block * graph + shift * block - next, for columns [first, first + count): one step of
/// Chebyshev's recurrence on a compressed graph.
void spreadBlock(const SparseMatrix& graph, const Matrix& block, float scale, float shift, Matrix& next,
                 int first, int count);

}  // namespace escm::core

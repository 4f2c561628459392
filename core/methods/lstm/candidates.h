#pragma once

#include <span>

#include "core/features/problem.h"

namespace escm::core {

/// For each identity, the points that are most like it in any of the snapshots: Head::candidates.
/// `similarities` has one matrix for each snapshot, between its columns.
Eigen::MatrixXi chooseCandidates(std::span<const Snapshot* const> snapshots,
                                 std::span<const SparseMatrix* const> similarities, int identities);

}  // namespace escm::core

#pragma once

#include <span>

#include "core/data/result.h"

namespace escm::core {

/// For each row its own column, so that the chosen weights have the greatest sum (the Hungarian method).
/// With more rows than columns, the rows left over get the numbers after the last column.
std::vector<int> bestAssignment(const Eigen::MatrixXd& weights);

/// Replaces each label i by numbers[i].
void renumber(Labels& labels, std::span<const int> numbers);

/// The same for all that a snapshot holds by label.
void renumber(SnapshotResult& snapshot, std::span<const int> numbers);

/// The numbers under which the clusters agree best with the reference.
std::vector<int> numbersLike(const Labels& labels, const Labels& reference);

/// The same clusters, numbered to agree best with the reference.
Labels matchedTo(Labels labels, const Labels& reference);

}  // namespace escm::core

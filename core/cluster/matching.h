#pragma once

#include <span>

#include "core/data/result.h"

namespace escm {

/// For each row its own column, so that the chosen weights have the greatest sum (the Hungarian method).
/// With more rows than columns, the rows left over get the numbers after the last column.
std::vector<int> bestAssignment(const Eigen::MatrixXd& weights);

/// Replaces each label i by numbers[i].
void renumber(Labels& labels, std::span<const int> numbers);

/// The same clusters, numbered to agree best with the reference.
Labels matchedTo(Labels labels, const Labels& reference);

/// Renumbers a result, in one way for all its snapshots, to agree best with another on the same data. Use it
/// to show two results together. Results on grids already run from lightest to densest, and are left alone.
void matchResult(const Dataset& dataset, Result& result, const Result& reference);

}  // namespace escm

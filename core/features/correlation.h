#pragma once

#include "core/base/columns.h"
#include "core/data/monitor.h"

namespace escm::core {

/// The columns among which neighbours are sought, rising: all of them, or a sample of `most`, which
/// keeps the search linear in the size. The sample follows the identities, so it changes little over time.
std::vector<int> referenceColumns(const std::vector<int>& points, std::size_t most);

/// Turns one point's squared correlations with the references into its similarities to them, in place.
using Reweigh = std::function<void(int point, Eigen::Ref<Eigen::ArrayXf> similarities)>;

/// Each unit column's `count` most similar references, by squared correlation unless `reweigh` is given.
SparseMatrix correlatedNeighbours(const Matrix& features, const std::vector<int>& references, int count,
                                  const Monitor& monitor, const Reweigh& reweigh = {});

}  // namespace escm::core

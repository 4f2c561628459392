#include "core/methods/lstm/candidates.h"

#include <algorithm>

#include "core/base/columns.h"
#include "core/base/parallel.h"
#include "core/methods/lstm/kernels.h"

namespace escm::core {

Eigen::MatrixXi chooseCandidates(std::span<const Snapshot* const> snapshots,
                                 std::span<const SparseMatrix* const> similarities, int identities) {
  std::vector<std::vector<int>> columns;
  columns.reserve(snapshots.size());
  for (const Snapshot* snapshot : snapshots) columns.push_back(columnsByIdentity(*snapshot, identities));
  const SparseMatrix best = buildColumns(identities, [&] {
    return [&, tally = Tally(identities)](int point, std::vector<Entry>& entries) mutable {
      for (std::size_t t = 0; t < snapshots.size(); ++t) {
        if (columns[t][point] < 0) continue;
        for (SparseMatrix::InnerIterator link(*similarities[t], columns[t][point]); link; ++link) {
          float& most = tally[snapshots[t]->points[link.index()]];
          most = std::max(most, link.value());
        }
      }
      tally.moveTo(entries);
      keepStrongest(entries, kTile);
    };
  });
  Eigen::MatrixXi candidates = Eigen::MatrixXi::Constant(kTile, identities, -1);
  for (int point = 0; point < identities; ++point) {
    int place = 0;
    for (SparseMatrix::InnerIterator link(best, point); link; ++link)
      candidates(place++, point) = link.index();
  }
  return candidates;
}

}  // namespace escm::core

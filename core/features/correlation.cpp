#include "core/features/correlation.h"

#include <algorithm>
#include <numeric>

#include "core/base/product.h"
#include "core/base/random.h"

namespace escm::core {

std::vector<int> referenceColumns(const std::vector<int>& points, std::size_t most) {
  std::vector<int> columns(points.size());
  std::iota(columns.begin(), columns.end(), 0);
  if (columns.size() <= most) return columns;
  std::ranges::nth_element(columns, columns.begin() + most, {},
                           [&](int column) { return Random(points[column]).next(); });
  columns.resize(most);
  std::ranges::sort(columns);
  return columns;
}

SparseMatrix correlatedNeighbours(const Matrix& features, const std::vector<int>& references, int count,
                                  const Monitor& monitor, const Reweigh& reweigh) {
  constexpr int kAtOnce = 32;
  const int size = static_cast<int>(features.cols());
  const Matrix atoms = features(Eigen::all, references).transpose();
  return buildColumns(size, [&] {
    return [&, first = -kAtOnce, block = Matrix()](int point, std::vector<Entry>& entries) mutable {
      if (point >= first + kAtOnce) {
        monitor.checkStop();
        first = point;
        block = product(atoms, features.middleCols(first, std::min(kAtOnce, size - first)));
      }
      auto similarities = block.col(point - first).array();
      similarities = similarities.square();
      const auto self = std::ranges::lower_bound(references, point);
      if (self != references.end() && *self == point) similarities[self - references.begin()] = 0;
      if (reweigh) reweigh(point, similarities);
      appendGreatest({&block(0, point - first), references.size()}, count, entries);
      for (Entry& entry : entries) entry.row = references[entry.row];
    };
  });
}

}  // namespace escm::core

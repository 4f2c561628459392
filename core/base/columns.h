#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <vector>

#include "core/base/matrix.h"
#include "core/base/random.h"

namespace escm {

struct Entry {
  int row = 0;
  float value = 0;
};

/// Appends the entries of one column, in any order, to a list that comes empty.
using ColumnFiller = std::function<void(int column, std::vector<Entry>& entries)>;

/// Builds a square sparse matrix in parallel. `startBlock` is called for each block of columns, and returns
/// a filler that may own scratch space.
SparseMatrix buildColumns(int size, const std::function<ColumnFiller()>& startBlock);

/// Gathers values for a few of many rows, and hands them back sorted.
class Tally {
 public:
  explicit Tally(int rows) : values_(rows), touched_(rows / 64 + 1) {}

  float& operator[](int row) {
    touched_[row >> 6] |= std::uint64_t{1} << (row & 63);
    return values_[row];
  }

  /// Appends the rows that are not zero, in rising order, and starts afresh.
  void moveTo(std::vector<Entry>& entries);

 private:
  std::vector<float> values_;
  std::vector<std::uint64_t> touched_;
};

/// The row of any entry in a column of a compressed matrix, or the column itself if it has none.
inline int randomNeighbour(const SparseMatrix& graph, int column, Random& random) {
  const int first = graph.outerIndexPtr()[column];
  const int count = graph.outerIndexPtr()[column + 1] - first;
  return count > 0 ? graph.innerIndexPtr()[first + random.below(count)] : column;
}

/// Appends the `count` greatest positive values of a dense column.
void appendGreatest(std::span<const float> column, int count, std::vector<Entry>& entries);

/// Keeps the `count` entries of greatest magnitude, in their order.
void keepStrongest(std::vector<Entry>& entries, int count);

}  // namespace escm

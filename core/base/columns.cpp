#include "core/base/columns.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <limits>
#include <utility>

#include "core/base/parallel.h"
#include "core/base/rank.h"

namespace escm {

SparseMatrix buildColumns(int size, const std::function<ColumnFiller()>& startBlock) {
  const int blockSize = std::max(128, size / 32);
  std::vector<std::vector<Entry>> blocks(size / blockSize + 1);
  SparseMatrix matrix(size, size);
  int* starts = matrix.outerIndexPtr();
  parallelBlocks(size, blockSize, [&](int first, int count) {
    const ColumnFiller fill = startBlock();
    std::vector<Entry>& block = blocks[first / blockSize];
    std::vector<Entry> entries;
    for (int column = first; column < first + count; ++column) {
      entries.clear();
      fill(column, entries);
      if (!std::ranges::is_sorted(entries, {}, &Entry::row)) std::ranges::sort(entries, {}, &Entry::row);
      if (block.empty()) block.reserve(entries.size() * count);
      block.insert(block.end(), entries.begin(), entries.end());
      starts[column + 1] = static_cast<int>(entries.size());
    }
  });
  for (int column = 0; column < size; ++column) starts[column + 1] += starts[column];
  matrix.resizeNonZeros(starts[size]);
  int* rows = matrix.innerIndexPtr();
  float* values = matrix.valuePtr();
  for (const std::vector<Entry>& block : blocks) {
    for (const Entry& entry : block) {
      *rows++ = entry.row;
      *values++ = entry.value;
    }
  }
  return matrix;
}

void Tally::moveTo(std::vector<Entry>& entries) {
  for (std::size_t word = 0; word < touched_.size(); ++word) {
    for (; touched_[word] != 0; touched_[word] &= touched_[word] - 1) {
      const int row = static_cast<int>(word * 64) + std::countr_zero(touched_[word]);
      if (const float value = std::exchange(values_[row], 0); value != 0) entries.push_back({row, value});
    }
  }
}

void appendGreatest(std::span<const float> column, int count, std::vector<Entry>& entries) {
  const int size = static_cast<int>(column.size());
  const float least =
      std::max(size > count ? cutAtRank(column, size - count).value : 0, std::numeric_limits<float>::min());
  // Written without a branch, which no processor could predict.
  thread_local std::vector<Entry> found;
  found.resize(std::max(found.size(), column.size()));
  Entry* end = found.data();
  for (int row = 0; row < size; ++row) {
    *end = {row, column[row]};
    end += static_cast<int>(column[row] >= least);
  }
  entries.insert(entries.end(), found.data(), end);
  keepStrongest(entries, count);
}

void keepStrongest(std::vector<Entry>& entries, int count) {
  if (std::ssize(entries) <= count) return;
  thread_local std::vector<float> magnitudes;
  magnitudes.resize(entries.size());
  std::ranges::transform(entries, magnitudes.begin(), [](Entry entry) { return -std::abs(entry.value); });
  const RankLimit cut = cutAtRank(magnitudes, count);
  int ties = count - cut.below;
  std::size_t kept = 0;
  for (std::size_t i = 0; i < entries.size(); ++i) {
    entries[kept] = entries[i];
    const bool tied = magnitudes[i] == cut.value && ties-- > 0;
    kept += static_cast<std::size_t>(magnitudes[i] < cut.value) + static_cast<std::size_t>(tied);
  }
  entries.resize(kept);
}

}  // namespace escm

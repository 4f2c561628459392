#include "core/methods/sparse/gram.h"

#include <sys/mman.h>

#include <algorithm>
#include <cmath>
#include <memory>

#include "core/base/memory.h"
#include "core/base/parallel.h"
#include "core/base/product.h"
#include "core/methods/sparse/kernels.h"

namespace escm::core {
namespace {

/// Gigabytes of small pages are slow to fill, and too slow to free when a run is stopped.
void adviseHugePages(Matrix& matrix) {
  constexpr std::size_t kHugePage = std::size_t{2} << 20;
  void* start = matrix.data();
  std::size_t bytes = sizeof(float) * matrix.size();
  if (std::align(kHugePage, kHugePage, start, bytes)) madvise(start, bytes, MADV_HUGEPAGE);
}

}  // namespace

void requireGramMemory(int points, int views) {
  const double bytes = sizeof(float) * std::pow(static_cast<double>(points) * views, 2);
  if (bytes < 1e8) return;
  requireMemory(bytes, fmt::format("Comparing all pairs of {} points", points),
                fmt::format("About {:.0f} points would fit. On tracks, grids and tables, the tuned preset "
                            "compares only neighbours.",
                            0.9 * std::sqrt(availableMemory() / sizeof(float)) / views));
}

Matrix paddedGram(const Matrix& atoms, const Monitor& monitor) {
  constexpr int kTile = 384;
  const int count = static_cast<int>(atoms.cols());
  const int rows = paddedCount(count);
  const int tiles = (count + kTile - 1) / kTile;
  Matrix gram(rows, count);
  adviseHugePages(gram);
  parallelFor(tiles * tiles, [&](int tile) {
    const int row = tile % tiles * kTile, column = tile / tiles * kTile;
    if (row < column) return;
    monitor.checkStop();
    const int height = std::min(kTile, count - row), width = std::min(kTile, count - column);
    auto block = gram.block(row, column, height, width);
    multiply(atoms.middleCols(row, height), atoms.middleCols(column, width), block, Transpose::Left);
    if (row == column) {
      gram.block(count, column, rows - count, width).setZero();
    } else {
      gram.block(column, row, width, height) = block.transpose();
    }
  });
  return gram;
}

}  // namespace escm::core

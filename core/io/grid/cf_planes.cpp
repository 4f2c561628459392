#include "core/io/grid/cf_planes.h"

#include <algorithm>

#include "core/io/grid/unpacker.h"

namespace escm::io {
namespace {

/// Consecutive indices of one dimension, and the positions in the request that fall among them.
struct IndexRun {
  std::size_t first = 0;
  std::size_t count = 0;
  std::vector<int> positions{};
};

/// Covers the indices with runs, none with a gap wider than `widestGap` or crossing a multiple of `block`.
std::vector<IndexRun> runsCovering(const std::vector<int>& indices, std::size_t widestGap,
                                   std::size_t block) {
  std::vector<int> order(indices.size());
  for (std::size_t i = 0; i < order.size(); ++i) order[i] = static_cast<int>(i);
  std::ranges::sort(order, {}, [&](int position) { return indices[position]; });
  std::vector<IndexRun> runs;
  for (const int position : order) {
    const std::size_t index = indices[position];
    if (runs.empty() || index > runs.back().first + runs.back().count + widestGap ||
        index / block != runs.back().first / block) {
      runs.push_back({index});
    }
    runs.back().count = index + 1 - runs.back().first;
    runs.back().positions.push_back(position);
  }
  return runs;
}

/// One read from the file, and the way to each of its values.
struct StoredBlock {
  std::vector<float> values;
  std::vector<std::size_t> start;
  std::vector<std::size_t> count;

  void cover(int dimension, const IndexRun& run) {
    if (dimension < 0) return;
    start[dimension] = run.first;
    count[dimension] = run.count;
  }

  std::size_t stride(int dimension) const {
    std::size_t size = 1;
    for (std::size_t later = dimension + 1; later < count.size(); ++later) size *= count[later];
    return size;
  }

  std::size_t offset(int dimension, int index) const {
    return dimension < 0 ? 0 : (index - start[dimension]) * stride(dimension);
  }
};

void copyFromBlock(const StoredBlock& block, const DimensionRoles& roles, const MeshPatch& patch,
                   const IndexRun& columns, std::size_t origin, std::vector<float>& plane) {
  const std::size_t stride = block.stride(roles.column);
  for (std::size_t row = 0; row < patch.rows.size(); ++row) {
    const float* from = &block.values[origin + block.offset(roles.row, patch.rows[row])];
    float* to = &plane[row * patch.columns.size()];
    for (const int column : columns.positions)
      to[column] = from[(patch.columns[column] - columns.first) * stride];
  }
}

}  // namespace

void readPlanes(const NetcdfFile& file, const GriddedVariable& source, const PlaneRequest& request,
                const PlaneSink& sink, RangeTally& tally) {
  constexpr std::size_t kAny = std::size_t{1} << 40;
  constexpr std::size_t kCachedValues = 1 << 17;
  constexpr std::size_t kMostValues = 1 << 23;
  const auto& variable = source.variable;
  const auto& roles = source.roles;
  const Unpacker unpacker(variable, request.range);
  const IndexRun rows = runsCovering(request.patch.rows, kAny, kAny).front();
  // A box across the seam is read in two pieces, unless skipping the rest would save less than a disk block.
  const std::vector<IndexRun> pieces = runsCovering(request.patch.columns, 1024, kAny);
  std::size_t planeSize = 0;
  for (const IndexRun& piece : pieces) planeSize += rows.count * piece.count;

  // Whole chunks at a time, as far as memory allows, so that none is decompressed over and over.
  const auto chunkOf = [&](int dimension) {
    return dimension < 0 ? 0 : variable.dimensions[dimension].chunk;
  };
  const std::size_t mostPlanes = std::max<std::size_t>(kMostValues / planeSize, 1);
  const std::size_t levelBlock = std::clamp<std::size_t>(chunkOf(roles.level), 1, mostPlanes);
  const std::vector<IndexRun> levelRuns = runsCovering(request.levels, kAny, levelBlock);
  const std::size_t deepest = std::ranges::max_element(levelRuns, {}, &IndexRun::count)->count;
  const std::size_t stepBlock =
      std::clamp<std::size_t>(chunkOf(roles.time) > 1 ? chunkOf(roles.time) : kCachedValues / planeSize, 1,
                              std::max<std::size_t>(mostPlanes / deepest, 1));

  const std::size_t rank = variable.dimensions.size();
  std::vector<std::size_t> corner(rank);
  for (const auto& [name, index] : request.slices) {
    if (const int at = variable.dimensionNamed(name); at >= 0)
      corner[at] = std::min<std::size_t>(index, variable.dimensions[at].size - 1);
  }
  std::vector<StoredBlock> blocks(pieces.size(), {{}, corner, std::vector<std::size_t>(rank, 1)});
  std::vector<float> plane(request.patch.size());
  for (const IndexRun& steps : runsCovering(request.steps, 0, stepBlock)) {
    for (const IndexRun& levels : levelRuns) {
      for (std::size_t piece = 0; piece < pieces.size(); ++piece) {
        StoredBlock& block = blocks[piece];
        block.cover(roles.time, steps);
        block.cover(roles.level, levels);
        block.cover(roles.row, rows);
        block.cover(roles.column, pieces[piece]);
        file.readRaw(variable, block.start, block.count, block.values);
      }
      for (const int step : steps.positions) {
        for (const int level : levels.positions) {
          for (std::size_t piece = 0; piece < pieces.size(); ++piece) {
            const StoredBlock& block = blocks[piece];
            const std::size_t origin = block.offset(roles.time, request.steps[step]) +
                                       block.offset(roles.level, request.levels[level]);
            copyFromBlock(block, roles, request.patch, pieces[piece], origin, plane);
          }
          unpacker.unpack(plane, tally);
          sink(step, level, plane);
        }
      }
    }
  }
}

}  // namespace escm::io

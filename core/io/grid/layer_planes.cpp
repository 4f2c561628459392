#include "core/io/grid/layer_planes.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "core/base/memory.h"

namespace escm::io {
namespace {

std::vector<int> everyIndex(int count) {
  std::vector<int> indices(count);
  std::iota(indices.begin(), indices.end(), 0);
  return indices;
}

/// The layers of one cell, from the top down.
class LayerColumn {
 public:
  void place(const LayerFormula& formula, double surface, double floor) {
    layers_.clear();
    for (int layer = 0; layer < std::ssize(formula.sigma); ++layer) {
      const double depth = formula.depthOf(layer, surface, floor);
      if (depth <= floor + kRounding) layers_.emplace_back(depth, layer);
    }
    if (layers_.size() < 2) {
      top_ = bottom_ = NAN;
      return;
    }
    if (layers_.front() > layers_.back()) std::ranges::reverse(layers_);
    if (!std::ranges::is_sorted(layers_)) std::ranges::sort(layers_);
    // A file may keep only some layers, and then its outermost are far from the surface or the floor.
    const double first = layers_.front().first;
    const double last = layers_.back().first;
    top_ = first + surface <= 2 * (layers_[1].first - first) ? -HUGE_VAL : first;
    bottom_ = floor - last <= 2 * (last - layers_.end()[-2].first) ? floor : last;
  }

  double bottom() const { return bottom_; }

  /// `values` has one for each layer, in the file's order.
  float valueAt(double depth, const float* values) const {
    if (!(depth >= top_ && depth <= bottom_)) return NAN;
    const auto below = std::ranges::lower_bound(layers_, depth, {}, &std::pair<double, int>::first);
    if (below == layers_.begin()) return values[below->second];
    const auto above = below - 1;
    if (below == layers_.end()) return values[above->second];
    const double share = (depth - above->first) / (below->first - above->first);
    return static_cast<float>(values[above->second] +
                              share * (values[below->second] - values[above->second]));
  }

 private:
  static constexpr double kRounding = 1e-3;

  /// Depths, each with its layer's index.
  std::vector<std::pair<double, int>> layers_;
  double top_ = 0;
  double bottom_ = 0;
};

/// In metres at each cell of the patch. `stagger` is 1 along an axis on which a cell lies between two of the
/// surface's own.
Eigen::ArrayXf surfaceOver(const NetcdfFile& file, const BoundingSurface& surface, const MeshPatch& patch,
                           GridCell stagger, int step, const Slices& slices) {
  const auto cells = static_cast<Eigen::Index>(patch.size());
  const auto metres = static_cast<float>(surface.metres);
  if (!surface.source) return Eigen::ArrayXf::Constant(cells, metres);
  Eigen::ArrayXf sum = Eigen::ArrayXf::Zero(cells);
  const auto add = [&](int, int, std::span<float> values) {
    sum += Eigen::Map<Eigen::ArrayXf>(values.data(), cells);
  };
  step = std::min(step, surface.source->length(&DimensionRoles::time) - 1);
  for (int up = 0; up <= stagger.row; ++up) {
    for (int right = 0; right <= stagger.column; ++right) {
      PlaneRequest request{{step}, {0}, patch, {}, slices, RangeUse::Ignored};
      for (int& row : request.patch.rows) row += up;
      for (int& column : request.patch.columns) column += right;
      RangeTally unused;
      readPlanes(file, *surface.source, request, add, unused);
    }
  }
  return (sum.abs() < kLargestValue).select(sum * metres / ((1 + stagger.row) * (1 + stagger.column)), NAN);
}

}  // namespace

std::vector<double> depthsToOffer(const NetcdfFile& file, const LayerFormula& formula) {
  MeshPatch whole{{0}, {0}};
  if (const auto& floor = formula.depth.source) {
    whole = {everyIndex(floor->length(&DimensionRoles::row)),
             everyIndex(floor->length(&DimensionRoles::column))};
  }
  const Eigen::ArrayXf floors = surfaceOver(file, formula.depth, whole, {}, 0, {});
  LayerColumn deepest;
  deepest.place(formula, 0, floors.isNaN().select(0, floors).maxCoeff());
  std::vector<double> depths{0};
  for (const auto& [spacing, until] :
       {std::pair{1, 5}, {5, 30}, {10, 50}, {25, 150}, {50, 300}, {100, 1500}, {250, 2000}, {500, 11000}}) {
    while (depths.back() < until && depths.back() + spacing < deepest.bottom())
      depths.push_back(depths.back() + spacing);
    if (depths.back() < until) break;
  }
  return depths;
}

void readPlanesAtDepths(const NetcdfFile& file, const GriddedVariable& source, const LayerFormula& formula,
                        const PlaneRequest& request, const PlaneSink& sink, RangeTally& tally) {
  const auto cells = static_cast<Eigen::Index>(request.patch.size());
  const int layers = source.length(&DimensionRoles::level);
  const auto depths = std::ssize(request.depths);
  requireMemory(4.0 * cells * (layers + depths), "Reading every layer", "Choose a smaller box");
  const auto surfaceAt = [&](const BoundingSurface& surface, int step) {
    const auto excess = [&](auto role) {
      return surface.source ? surface.source->length(role) - source.length(role) : 0;
    };
    return surfaceOver(file, surface, request.patch,
                       {excess(&DimensionRoles::row), excess(&DimensionRoles::column)}, step, request.slices);
  };
  PlaneRequest stored = request;
  stored.levels = everyIndex(layers);
  Eigen::ArrayXXf values(layers, cells);
  Eigen::ArrayXXf planes(cells, depths);
  const auto keep = [&](int, int layer, std::span<float> plane) {
    values.row(layer) = Eigen::Map<Eigen::ArrayXf>(plane.data(), cells).transpose();
  };
  LayerColumn column;
  for (int step = 0; step < std::ssize(request.steps); ++step) {
    stored.steps = {request.steps[step]};
    readPlanes(file, source, stored, keep, tally);
    const Eigen::ArrayXf heights = surfaceAt(formula.eta, stored.steps[0]);
    const Eigen::ArrayXf floors = surfaceAt(formula.depth, stored.steps[0]);
    for (Eigen::Index cell = 0; cell < cells; ++cell) {
      column.place(formula, std::isnan(heights[cell]) ? 0 : heights[cell], floors[cell]);
      for (int depth = 0; depth < depths; ++depth)
        planes(cell, depth) = column.valueAt(request.depths[depth], &values(0, cell));
    }
    for (int depth = 0; depth < depths; ++depth) sink(step, depth, {&planes(0, depth), request.patch.size()});
  }
}

}  // namespace escm::io

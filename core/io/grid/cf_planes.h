#pragma once

#include "core/io/grid/cf_axes.h"

namespace escm::io {

/// A variable on a grid, with what is needed to read it.
struct GriddedVariable {
  NetcdfVariable variable;
  DimensionRoles roles;

  /// 1 for a dimension that it lacks.
  int length(int DimensionRoles::* role) const {
    return roles.*role < 0 ? 1 : static_cast<int>(variable.dimensions[roles.*role].size);
  }
};

/// Reads only the steps, levels and box that are asked for. Fill, missing values and the valid range are
/// tested on the stored numbers, which are then unpacked once.
void readPlanes(const NetcdfFile& file, const GriddedVariable& source, const PlaneRequest& request,
                const PlaneSink& sink, RangeTally& tally);

}  // namespace escm::io

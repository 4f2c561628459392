#pragma once

#include "core/data/monitor.h"

namespace escm::io {

/// One variable at every level that the files offer, averaged over some steps.
struct ColumnField {
  /// With no level.
  Channel channel;
  /// Points x GridGeometry::levels; NaN below the sea floor.
  Matrix means;
};

/// Reads the water above and below a grid's cells from its inputs again. Variables without levels are left
/// out. Density comes last, if there are temperature and salinity. Throws Error or Stopped.
std::vector<ColumnField> readWaterColumns(const Dataset& dataset, StepRange steps,
                                          const Monitor& monitor = {});

}  // namespace escm::io

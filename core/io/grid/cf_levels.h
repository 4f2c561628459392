#pragma once

#include "core/io/grid/field.h"
#include "core/io/grid/netcdf_file.h"

namespace escm::io {

/// How many metres one of these units is; empty if it is no length.
std::optional<double> metresIn(const std::string& units);

/// Whether a coordinate says that it is vertical, or is named so.
bool isVerticalAxis(const NetcdfVariable& axis);

/// The same for a dimension that is known to be neither place nor time, and its coordinate if it has one.
bool isVerticalDimension(const NetcdfDimension& dimension, const NetcdfVariable* coordinate);

/// Fills the part's levels: lengths in metres, pressures in dbar, and levels that are only numbered with no
/// unit.
void readLevels(const NetcdfFile& file, const NetcdfVariable& axis, FieldPart& part);

}  // namespace escm::io

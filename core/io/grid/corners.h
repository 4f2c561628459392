#pragma once

#include "core/io/grid/field.h"

namespace escm::io {

/// Gives corners to a grid that was cut from a curvilinear mesh at `first`. Each is the mean on the sphere of
/// the centres round it, with its longitude near `middle`.
void placeCorners(const Mesh& mesh, GridCell first, double middle, GridGeometry& grid);

}  // namespace escm::io

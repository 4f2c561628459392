#pragma once

#include <map>

#include "core/io/grid/field.h"

namespace escm::io {

/// The part of a box that several meshes share.
struct Region {
  /// Centres and corners only.
  GridGeometry geometry;
  /// Row by row. The rectangle of rows and columns may reach outside the box.
  std::vector<bool> inside;
  std::map<const Mesh*, MeshPatch> patches;
  /// Whether cells in the box were left out because a mesh lacks them.
  bool trimmed = false;
};

/// Longitudes are compared modulo 360. `parts` must not be empty. Throws Error if nothing is left.
Region cutRegion(std::span<const FieldPart* const> parts, const Selection& selection);

/// The latitudes and the longitudes of the outermost cell centres.
std::pair<Interval, Interval> extentOf(const Mesh& mesh);

}  // namespace escm::io

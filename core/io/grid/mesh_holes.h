#pragma once

#include "core/io/grid/field.h"

namespace escm::io {

/// Models that skip blocks of land leave their coordinates at 0 or -1. Makes those NaN in a curvilinear mesh,
/// but keeps a cell that really lies there.
void blankMeshHoles(Mesh& mesh);

/// A cell's latitude and longitude. On the rim of a hole they are continued from the cells nearby; further in
/// they are NaN.
Eigen::Vector2d placeOfCell(const Mesh& mesh, int row, int column);

}  // namespace escm::io

#pragma once

#include "core/io/grid/field.h"

namespace escm::io {

/// Moves climatologies to year 0: fields of one annual cycle whose time axis calls itself climatological, and
/// records that lie wholly in year 1.
void undateClimatologies(std::span<Field> fields);

}  // namespace escm::io

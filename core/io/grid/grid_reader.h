#pragma once

#include "core/io/load.h"

namespace escm::io {

/// Latitude-longitude grids in NetCDF files, gzipped or not, and folders of them. Channels run through the
/// levels of the first variable, then those of the next.
Reader gridReader();

}  // namespace escm::io

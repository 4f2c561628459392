#pragma once

#include "core/io/grid/catalogue.h"

namespace escm::io {

/// 1 in water. Below the sea floor it is 0, and the fields there still hold numbers.
inline constexpr std::string_view kSeaFloorMask = "BATHYMETRY_MASK";

bool isArgoAnomaly(std::string_view name);

/// Adds the fields ARGO_TEMPERATURE and ARGO_SALINITY, each the mean plus the anomalies of the main file and
/// of any monthly extensions. Throws Error if releases are mixed.
void joinRoemmichGilson(Catalogue& catalogue);

}  // namespace escm::io

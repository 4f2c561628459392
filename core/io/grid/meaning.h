#pragma once

#include <cstdint>

#include "core/io/grid/field.h"
#include "core/io/grid/netcdf_file.h"

namespace escm::io {

/// Judged from the name, standard_name, long_name and units together, as few files have them all.
Meaning meaningOf(const std::string& name, const NetcdfAttributes& attributes);

/// Brings a plane to degrees Celsius or practical salinity, and blanks values that no ocean has.
/// Returns how many it blanked.
std::int64_t toOceanUnits(const std::string& name, const Meaning& meaning, std::span<float> values,
                          ReadingNotes& notes);

}  // namespace escm::io

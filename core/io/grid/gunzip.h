#pragma once

#include <filesystem>

#include "core/data/monitor.h"

namespace escm::io {

/// An unpacked copy of a gzipped NetCDF file, made once and kept in the user's cache.
///
/// NetCDF needs random access, which gzip cannot give. GDAL's /vsigzip/ fakes it with userfaultfd, which
/// containers deny, and would unpack the gigabytes again for every read.
std::filesystem::path unpackedCopy(const std::filesystem::path& file, const Monitor& monitor);

}  // namespace escm::io

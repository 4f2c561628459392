#pragma once

#include <filesystem>

namespace escm::io {

/// Throws Error unless a NetCDF-3 file is as long as its header says. The NetCDF library reads past the end
/// of a download that was cut short as if it held zeros.
void requireWholeClassicFile(const std::filesystem::path& file);

}  // namespace escm::io

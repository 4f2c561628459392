#pragma once

#include <filesystem>

class GDALDataset;

namespace escm::io {

/// Whether it is a PGM or PPM file written as text, which GDAL does not read.
bool isPlainNetpbm(const std::filesystem::path& file);

/// An image in GDAL's memory, for the caller to close. Null, with GDAL's error set, if the file is damaged.
GDALDataset* readPlainNetpbm(const std::filesystem::path& file);

}  // namespace escm::io

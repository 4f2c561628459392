#pragma once

#include <filesystem>

#include "core/io/grid/field.h"
#include "core/io/grid/netcdf_file.h"

namespace escm::io {

/// A file as the user knows it, and the one that is read, which differs if the first is gzipped.
struct GridFile {
  std::filesystem::path given;
  std::filesystem::path readable;
};

/// A file's variables that are on a grid, each by its path and ready to be read.
std::vector<std::pair<std::string, FieldPart>> partsOfFile(const GridFile& file, const NetcdfFile& netcdf,
                                                           const NetcdfAttributes& attributes,
                                                           const std::vector<NetcdfVariable>& variables);

}  // namespace escm::io

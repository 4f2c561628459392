#pragma once

#include <filesystem>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/errors.h"

namespace escm::io {

/// How the `source` attribute of a saved result starts.
inline constexpr std::string_view kResultSource = "ESCM Studio";

enum class FileSignature { Classic, Hdf5, Gzip, Other };

/// From a file's first four bytes.
FileSignature signatureOf(std::string_view start);
bool isNetcdf(FileSignature signature);

/// A NetCDF file, or a folder with some in it or in its sub-folders.
bool isGridInput(const std::filesystem::path& input);

/// Every file once, sorted. A gzipped file gives way to its unpacked twin.
std::vector<std::filesystem::path> gridFilesOf(std::span<const std::filesystem::path> inputs);

/// Runs work whose errors are clauses about a file ("it is empty"), and makes them sentences that name it.
template <typename Work>
auto namingFile(const std::filesystem::path& file, Work work) {
  try {
    return work();
  } catch (const std::runtime_error& error) {
    throw Error("Cannot read {}: {}.", file.string(), error.what());
  }
}

}  // namespace escm::io

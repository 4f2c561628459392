#include "core/io/grid/grid_files.h"

#include <algorithm>
#include <map>
#include <system_error>

#include "core/io/input_file.h"

namespace escm::io {
namespace {

bool hasNetcdfExtension(const std::filesystem::path& file) {
  return hasExtension(hasExtension(file, {".gz"}) ? file.stem() : file,
                      {".nc", ".nc4", ".nc3", ".cdf", ".netcdf"});
}

/// A result that was saved beside its inputs must not become one of them. Its header starts with its source.
bool isSavedResult(const std::filesystem::path& file) {
  std::error_code unreadable;
  return std::filesystem::is_regular_file(file, unreadable) &&
         firstBytes(file, 256).find(kResultSource) != std::string::npos;
}

/// The folder's own, or else those one level down, as in products with a folder for each year.
std::vector<std::filesystem::path> netcdfFilesIn(const std::filesystem::path& folder, bool descend = true) {
  std::vector<std::filesystem::path> files;
  std::vector<std::filesystem::path> folders;
  for (const auto& entry : folderEntries(folder)) {
    std::error_code unreadable;
    if (std::filesystem::is_directory(entry, unreadable)) {
      folders.push_back(entry);
    } else if (hasNetcdfExtension(entry) && !isSavedResult(entry)) {
      files.push_back(entry);
    }
  }
  if (!files.empty() || !descend) return files;
  for (const auto& inner : folders) std::ranges::move(netcdfFilesIn(inner, false), std::back_inserter(files));
  return files;
}

}  // namespace

FileSignature signatureOf(std::string_view start) {
  if (start.starts_with("CDF\x01") || start.starts_with("CDF\x02") || start.starts_with("CDF\x05")) {
    return FileSignature::Classic;
  }
  if (start.starts_with("\x89HDF")) return FileSignature::Hdf5;
  return start.starts_with("\x1f\x8b") ? FileSignature::Gzip : FileSignature::Other;
}

bool isNetcdf(FileSignature signature) {
  return signature == FileSignature::Classic || signature == FileSignature::Hdf5;
}

bool isGridInput(const std::filesystem::path& input) {
  std::error_code missing;
  if (std::filesystem::is_directory(input, missing)) return !netcdfFilesIn(input).empty();
  return hasNetcdfExtension(input) ||
         (std::filesystem::is_regular_file(input, missing) && !hasExtension(input, {".mat"}) &&
          isNetcdf(signatureOf(firstBytes(input, 4))));
}

std::vector<std::filesystem::path> gridFilesOf(std::span<const std::filesystem::path> inputs) {
  std::map<std::filesystem::path, std::filesystem::path> byIdentity;
  for (const auto& input : inputs) {
    for (const auto& file :
         std::filesystem::is_directory(input) ? netcdfFilesIn(input) : std::vector{input}) {
      byIdentity.emplace(std::filesystem::weakly_canonical(file), file);
    }
  }
  std::vector<std::filesystem::path> files;
  for (const auto& [identity, file] : byIdentity) {
    const bool twin =
        identity.extension() == ".gz" && byIdentity.contains(identity.parent_path() / identity.stem());
    if (!twin) files.push_back(file);
  }
  return files;
}

}  // namespace escm::io

#include "core/io/grid/grid_files.h"

#include <algorithm>
#include <cerrno>
#include <fstream>
#include <map>
#include <system_error>

#include "core/base/text.h"

namespace escm {
namespace {

bool hasNetcdfExtension(std::filesystem::path file) {
  if (lowerCase(file.extension().string()) == ".gz") file.replace_extension();
  const std::string extension = lowerCase(file.extension().string());
  return extension == ".nc" || extension == ".nc4" || extension == ".nc3" || extension == ".cdf" ||
         extension == ".netcdf";
}

/// The folder's own, or else those one level down, as in products with a folder for each year.
std::vector<std::filesystem::path> netcdfFilesIn(const std::filesystem::path& folder, bool descend = true) {
  std::vector<std::filesystem::path> files;
  std::vector<std::filesystem::path> folders;
  std::error_code unreadable;
  for (const auto& entry : std::filesystem::directory_iterator(folder, unreadable)) {
    if (entry.path().filename().string().starts_with('.')) continue;
    if (entry.is_directory(unreadable)) {
      folders.push_back(entry.path());
    } else if (hasNetcdfExtension(entry.path())) {
      files.push_back(entry.path());
    }
  }
  if (!files.empty() || !descend) return files;
  for (const auto& inner : folders) std::ranges::move(netcdfFilesIn(inner, false), std::back_inserter(files));
  return files;
}

}  // namespace

FileSignature signatureOfBytes(std::string_view start) {
  if (start.empty()) return FileSignature::Empty;
  if (start.starts_with("CDF\x01") || start.starts_with("CDF\x02") || start.starts_with("CDF\x05")) {
    return FileSignature::Classic;
  }
  if (start.starts_with("\x89HDF")) return FileSignature::Hdf5;
  if (start.starts_with("\x1f\x8b")) return FileSignature::Gzip;
  const std::string text = lowerCase(start.substr(0, 512));
  const bool markup = text.find("<html") != std::string::npos ||
                      text.find("<!doctype") != std::string::npos || text.starts_with("<?xml");
  return markup ? FileSignature::WebPage : FileSignature::Other;
}

FileSignature signatureOfFile(const std::filesystem::path& file) {
  if (!std::filesystem::is_regular_file(file)) throw Error("there is no such file");
  std::ifstream stream(file, std::ios::binary);
  if (!stream) throw Error("{}", std::generic_category().message(errno));
  std::string start(512, '\0');
  start.resize(stream.read(start.data(), std::ssize(start)).gcount());
  return signatureOfBytes(start);
}

void requireNetcdfSignature(FileSignature signature) {
  if (signature == FileSignature::Classic || signature == FileSignature::Hdf5) return;
  if (signature == FileSignature::Empty) throw Error("it is empty. Download it again");
  if (signature == FileSignature::WebPage) {
    throw Error(
        "it is a web page, not NetCDF. The server may have sent a login or error page; download it again");
  }
  throw Error("it is not a NetCDF file");
}

bool isGridInput(const std::filesystem::path& input) {
  std::error_code missing;
  if (std::filesystem::is_directory(input, missing)) return !netcdfFilesIn(input).empty();
  if (hasNetcdfExtension(input)) return true;
  if (lowerCase(input.extension().string()) == ".mat") return false;
  try {
    const FileSignature signature = signatureOfFile(input);
    return signature == FileSignature::Classic || signature == FileSignature::Hdf5;
  } catch (const std::runtime_error&) {
    return false;
  }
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

}  // namespace escm

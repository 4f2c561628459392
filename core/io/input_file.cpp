#include "core/io/input_file.h"

#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <fstream>

#include "core/base/errors.h"
#include "core/base/text.h"

namespace escm::io {

std::string firstBytes(const std::filesystem::path& file, std::size_t count) {
  std::string bytes(count, '\0');
  std::ifstream stream(file, std::ios::binary);
  bytes.resize(stream.read(bytes.data(), static_cast<std::streamsize>(count)).gcount());
  return bytes;
}

void requireReadable(const std::filesystem::path& input) {
  if (access(input.c_str(), R_OK) != 0) {
    throw Error("Cannot read {}: {}.", input.string(), std::generic_category().message(errno));
  }
  if (std::filesystem::is_directory(input)) return;
  if (!std::filesystem::is_regular_file(input))
    throw Error("{} is a pipe or a device, not a file.", input.string());
  const std::string start = lowerCase(firstBytes(input, 256));
  if (start.empty()) throw Error("{} is empty.", input.string());
  if (start.find("<!doctype html") != std::string::npos || trimmed(start).starts_with("<html")) {
    throw Error("{} is a web page, not data. Download the file itself again.", input.string());
  }
}

bool hasExtension(const std::filesystem::path& file, std::initializer_list<std::string_view> extensions) {
  return std::ranges::count(extensions, lowerCase(file.extension().string())) > 0;
}

bool isDemoInput(const std::string& input) {
  return input.starts_with("demo:");
}

bool isVideoFile(const std::filesystem::path& file) {
  return hasExtension(file, {".avi", ".mp4", ".m4v", ".mov", ".mkv", ".webm", ".mpg", ".mpeg", ".wmv", ".ogv",
                             ".flv", ".mts", ".3gp"});
}

std::vector<std::filesystem::path> folderEntries(const std::filesystem::path& folder) {
  std::vector<std::filesystem::path> entries;
  std::error_code unreadable;
  for (const auto& entry : std::filesystem::directory_iterator(folder, unreadable)) {
    if (!entry.path().filename().string().starts_with('.')) entries.push_back(entry.path());
  }
  std::ranges::sort(entries);
  return entries;
}

std::string folderName(const std::filesystem::path& folder) {
  return (std::filesystem::absolute(folder) / "").lexically_normal().parent_path().filename();
}

}  // namespace escm::io

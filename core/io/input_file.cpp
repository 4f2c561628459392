#include "core/io/input_file.h"

#include <algorithm>
#include <fstream>

#include "core/base/text.h"

namespace escm {

std::string firstBytes(const std::filesystem::path& file, std::size_t count) {
  std::string bytes(count, '\0');
  std::ifstream stream(file, std::ios::binary);
  bytes.resize(stream.read(bytes.data(), static_cast<std::streamsize>(count)).gcount());
  return bytes;
}

bool hasExtension(const std::filesystem::path& file, std::initializer_list<std::string_view> extensions) {
  return std::ranges::count(extensions, lowerCase(file.extension().string())) > 0;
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

}  // namespace escm

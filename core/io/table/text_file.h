#pragma once

#include <filesystem>
#include <string>

namespace escm::io {

struct TextFile {
  /// In UTF-8.
  std::string text;
  /// What it was decoded from; empty if it was UTF-8.
  std::string encoding{};
};

/// The text in a file's first `bytes`, decoded by ICU.
TextFile readTextFile(const std::filesystem::path& file, std::size_t bytes);

}  // namespace escm::io

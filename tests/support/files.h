#pragma once

#include <gtest/gtest.h>

#include <filesystem>
#include <string>
#include <string_view>

namespace escm::test {

/// A path under the folder named by ESCM_DATA, which holds real data that the project may not ship.
std::filesystem::path realData(std::string_view relative);
bool hasRealData();

#define ESCM_NEEDS_REAL_DATA() \
  if (!::escm::test::hasRealData()) GTEST_SKIP() << "ESCM_DATA is not set"

/// A fresh folder that is removed with its contents.
class ScratchFolder {
 public:
  ScratchFolder();
  ~ScratchFolder();
  ScratchFolder(const ScratchFolder&) = delete;
  ScratchFolder& operator=(const ScratchFolder&) = delete;

  const std::filesystem::path& path() const { return path_; }
  std::filesystem::path operator/(std::string_view name) const { return path_ / name; }

 private:
  std::filesystem::path path_;
};

std::string readBytes(const std::filesystem::path& file);
void writeBytes(const std::filesystem::path& file, std::string_view bytes);

}  // namespace escm::test

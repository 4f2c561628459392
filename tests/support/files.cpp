#include "tests/support/files.h"

#include <cstdlib>
#include <fstream>
#include <iterator>

namespace escm::test {

bool hasRealData() {
  return std::getenv("ESCM_DATA") != nullptr;
}

std::filesystem::path realData(std::string_view relative) {
  return std::filesystem::path(std::getenv("ESCM_DATA")) / relative;
}

ScratchFolder::ScratchFolder() {
  std::string pattern = std::filesystem::temp_directory_path() / "escm-test-XXXXXX";
  if (mkdtemp(pattern.data()) == nullptr) throw std::runtime_error("Cannot make " + pattern);
  path_ = pattern;
}

ScratchFolder::~ScratchFolder() {
  std::error_code ignored;
  std::filesystem::remove_all(path_, ignored);
}

std::string readBytes(const std::filesystem::path& file) {
  std::ifstream stream(file, std::ios::binary);
  return {std::istreambuf_iterator<char>(stream), {}};
}

void writeBytes(const std::filesystem::path& file, std::string_view bytes) {
  std::ofstream(file, std::ios::binary) << bytes;
}

}  // namespace escm::test

#include "core/io/input_stamp.h"

#include <sys/stat.h>

#include <array>

#include "core/io/grid/grid_files.h"
#include "core/io/images/image_file.h"
#include "core/io/input_file.h"
#include "core/io/mat/mat_reader.h"
#include "core/io/workspace/digest.h"
#include "core/io/workspace/saved_work.h"

namespace escm::io {
namespace {

void addPicturesIn(const std::filesystem::path& folder, int depth,
                   std::vector<std::filesystem::path>& files) {
  for (const std::filesystem::path& entry : folderEntries(folder)) {
    if (isImageFile(entry)) {
      files.push_back(entry);
    } else if (depth > 0) {
      addPicturesIn(entry, depth - 1, files);
    }
  }
}

}  // namespace

std::vector<std::filesystem::path> filesBehind(const std::string& input) {
  const std::filesystem::path path = input;
  if (isDemoInput(input)) return {};
  if (const auto truth = hopkinsTruthFile(path); !truth.empty()) return {truth};
  std::vector<std::filesystem::path> files = gridFilesOf(std::array{path});
  constexpr int kDeepestClassFolder = 4;
  if (files.empty()) addPicturesIn(path, kDeepestClassFolder, files);
  return files;
}

std::uint64_t stampOf(const std::vector<std::string>& inputs) {
  std::uint64_t stamp = 0;
  try {
    for (const std::string& input : inputs) {
      for (const std::filesystem::path& file : filesBehind(input)) {
        struct stat status{};
        stat(file.c_str(), &status);
        // The time of the last change of any kind, which unlike that of the last write cannot be set back.
        const std::array<std::int64_t, 3> facts{status.st_size, status.st_ctim.tv_sec,
                                                status.st_ctim.tv_nsec};
        stamp = digestOf(rawBytes(facts.data(), facts.size()), digestOf(file.native(), stamp));
      }
    }
  } catch (const std::filesystem::filesystem_error&) {
    return 0;  // Reading will say what is wrong.
  }
  return stamp;
}

bool changedSince(std::uint64_t stamp, const std::vector<std::string>& inputs) {
  return stampOf(inputs) != stamp && !missingInput(inputs);
}

}  // namespace escm::io

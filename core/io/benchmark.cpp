#include "core/io/benchmark.h"

#include "core/io/demo/random_demo.h"
#include "core/io/input_file.h"
#include "core/io/mat/mat_reader.h"

namespace escm::io {

std::vector<std::filesystem::path> labelledSequences(const std::filesystem::path& folder) {
  if (isDemoInput(folder)) return randomScenesIn(folder.native());
  if (!hopkinsTruthFile(folder).empty()) return {};
  std::vector<std::filesystem::path> sequences;
  std::vector<std::filesystem::path> files;
  for (const std::filesystem::path& entry : folderEntries(folder)) {
    if (hasExtension(entry, {".mat"})) files.push_back(entry);
    // The collection's download also holds this sequence of five motions, which no published table scores.
    if (std::filesystem::is_directory(entry) && entry.filename() != "dancing" &&
        !hopkinsTruthFile(entry).empty()) {
      sequences.push_back(entry);
    }
  }
  if (sequences.empty() && files.size() > 1) return files;
  return sequences;
}

}  // namespace escm::io

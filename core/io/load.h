#pragma once

#include <filesystem>
#include <span>
#include <string>
#include <vector>

#include "core/data/monitor.h"

namespace escm::io {

/// One kind of input. An input is a file, a folder, or the name of a demo.
struct Reader {
  std::string_view name;
  /// Whether this reader should take the input, judged from its name or first bytes.
  bool (*accepts)(const std::filesystem::path& input);
  Dataset (*read)(std::span<const std::filesystem::path> inputs, const Selection& selection,
                  const Monitor& monitor);
};

/// Reads one data set from inputs in any order. A program that links more readers, such as video, passes
/// them in. Throws Error, naming the file and the cause, or Stopped.
Dataset loadDataset(const std::vector<std::string>& inputs, const Selection& selection = {},
                    const Monitor& monitor = {}, std::span<const Reader> moreReaders = {});

/// For readers whose data set is always one input. Throws Error if there are more.
const std::filesystem::path& onlyInput(std::span<const std::filesystem::path> inputs);

}  // namespace escm::io

#pragma once

#include <filesystem>
#include <limits>
#include <memory>
#include <optional>
#include <vector>

#include "core/data/monitor.h"
#include "core/io/images/level_range.h"
#include "core/io/video/footage.h"

namespace escm::io {

using Frame = RgbImage<std::uint8_t>;

/// The pictures in a folder, in the order of their numbers.
std::vector<std::filesystem::path> frameFiles(const std::filesystem::path& folder);

/// The upright frames of a video, of a folder of pictures in the order of their numbers, or of one picture.
/// For one thread at a time. Errors name the file.
class FrameSource {
 public:
  /// The monitor can stop any later call.
  explicit FrameSource(const std::filesystem::path& input, const Monitor& monitor = {});

  /// It reads a video as far as it counts, without decoding.
  int count(int most = std::numeric_limits<int>::max()) const { return footage_->count(most); }
  /// Counts from 0, and is quickest in rising order. Past the end the frame is empty.
  Frame frame(int index);
  FootageFaults faults() const { return footage_->faults(); }

 private:
  LevelRange deepRange();

  std::unique_ptr<Footage> footage_;
  std::optional<LevelRange> deepRange_;
};

}  // namespace escm::io

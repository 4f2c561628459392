#pragma once

#include "core/io/load.h"

namespace escm::io {

struct TrackerSettings {
  /// The most points followed at one time.
  int points = 600;
  /// The first frame to read, from 0, and the most frames to read.
  int firstFrame = 0;
  std::optional<int> frames{};
};

/// Follows corners through a video or a folder of frames by pyramidal Lucas-Kanade flow. A track ends when
/// following it back misses where it came from, and new ones start where the picture has none.
Dataset trackPoints(const std::filesystem::path& input, const TrackerSettings& settings = {},
                    const Monitor& monitor = {});

/// Videos and folders of frames, for loadDataset's moreReaders.
Reader videoReader();

}  // namespace escm::io

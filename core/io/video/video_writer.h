#pragma once

#include <functional>

#include "core/data/monitor.h"
#include "core/io/video/frame_source.h"

namespace escm::io {

/// Encodes frameAt(0) to frameAt(count - 1), at the size of the first, as .mp4 or .avi. The file appears
/// whole or not at all. Throws Error, or Stopped.
void writeVideo(const std::filesystem::path& target, int count, double framesPerSecond,
                const std::function<Frame(int)>& frameAt, const Monitor& monitor = {});

}  // namespace escm::io

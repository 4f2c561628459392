#pragma once

#include <cstdint>
#include <variant>

#include "core/io/images/rgb_image.h"

namespace escm::io {

/// What has been found wrong with a video so far.
struct FootageFaults {
  /// Set when reading reaches the end of a file that lacks some of its data.
  bool cutShort = false;
  /// The frames that such a file says it has, roughly; 0 if it does not say.
  int statedFrames = 0;
  /// Frames that the decoder had to patch.
  int patchedFrames = 0;
};

/// Numbered, upright pictures: a video, or files of frames.
class Footage {
 public:
  /// Bytes, or deep levels whose range is not known. Empty bytes mark the end.
  using Levels = std::variant<RgbImage<std::uint8_t>, RgbImage<float>>;

  virtual ~Footage() = default;

  virtual int count(int most) = 0;
  virtual Levels levels(int index) = 0;
  virtual FootageFaults faults() const { return {}; }
};

}  // namespace escm::io

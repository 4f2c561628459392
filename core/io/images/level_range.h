#pragma once

#include <algorithm>
#include <limits>

#include "core/io/images/rgb_image.h"

namespace escm::io {

/// The levels that are taken as black and white.
struct LevelRange {
  float black = 0;
  float white = 1;

  /// From 0 to 1.
  float brightness(float level) const { return std::clamp((level - black) / (white - black), 0.0F, 1.0F); }
};

/// Finds one range for a set of deep pictures. Cameras put 10, 12 or 14 bits in files of 16 without saying
/// so, and floating-point pictures have no fixed range.
class UsedLevels {
 public:
  void add(const RgbImage<float>& image);
  void add(const UsedLevels& other);
  LevelRange range() const;

 private:
  float lowest_ = std::numeric_limits<float>::max();
  float highest_ = std::numeric_limits<float>::lowest();
};

}  // namespace escm::io

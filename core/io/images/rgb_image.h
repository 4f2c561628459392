#pragma once

#include <vector>

namespace escm::io {

/// Red, green and blue, row by row from the top, with no padding. White is 255 in bytes, and 1 in floats.
template <typename Level>
struct RgbImage {
  int width = 0;
  int height = 0;
  std::vector<Level> rgb;
};

}  // namespace escm::io

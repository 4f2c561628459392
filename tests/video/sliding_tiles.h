#pragma once

#include "core/base/random.h"
#include "core/io/video/frame_source.h"
#include "tests/support/files.h"

namespace escm::test {

/// Random tiles that slide 3 pixels left and 1 down in each frame.
inline Frame slidingTiles(int index) {
  Frame frame{200, 150, {}};
  for (int row = 0; row < frame.height; ++row) {
    for (int column = 0; column < frame.width; ++column) {
      Random tile(0, (column + 3 * index) / 11 * 1000 + (row - index + 500) / 11);
      frame.rgb.insert(frame.rgb.end(), 3, static_cast<std::uint8_t>(tile.below(256)));
    }
  }
  return frame;
}

inline void saveFrame(const std::filesystem::path& file, const Frame& frame) {
  writeBytes(file, fmt::format("P6 {} {} 255\n", frame.width, frame.height) +
                       std::string(frame.rgb.begin(), frame.rgb.end()));
}

/// In levels; more than any two pictures differ by if the sizes do.
inline double meanDifference(const std::vector<std::uint8_t>& a, const std::vector<std::uint8_t>& b) {
  if (a.size() != b.size() || a.empty()) return 256;
  double sum = 0;
  for (std::size_t i = 0; i < a.size(); ++i) sum += std::abs(a[i] - b[i]);
  return sum / static_cast<double>(a.size());
}

}  // namespace escm::test

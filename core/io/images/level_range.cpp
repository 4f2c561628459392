#include "core/io/images/level_range.h"

#include <cmath>

namespace escm::io {

void UsedLevels::add(const RgbImage<float>& image) {
  // A level counts if the next pixel reaches it too, which leaves out a sensor's hot and dead pixels.
  for (std::size_t i = 3; i < image.rgb.size(); ++i) {
    const auto [darker, brighter] = std::minmax(image.rgb[i - 3], image.rgb[i]);
    lowest_ = std::min(lowest_, brighter);
    highest_ = std::max(highest_, darker);
  }
}

void UsedLevels::add(const UsedLevels& other) {
  lowest_ = std::min(lowest_, other.lowest_);
  highest_ = std::max(highest_, other.highest_);
}

LevelRange UsedLevels::range() const {
  if (highest_ <= lowest_) return {};
  const float black = std::min(lowest_, 0.0F);
  const float wholeBits = std::exp2(std::ceil(std::log2(highest_ - black)));
  // A thermal camera uses a narrow band far from zero.
  const float band = highest_ - lowest_;
  if (8 * band < wholeBits) return {lowest_ - band / 2, highest_ + band / 2};
  return {black, black + wholeBits};
}

}  // namespace escm::io

#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <vector>

#include "core/data/dataset.h"

namespace escm::io {

/// What turns stored pixels upright: rows and columns are exchanged first, then x and y are reversed.
struct ImageOrientation {
  bool transposed = false;
  bool reversedX = false;
  bool reversedY = false;

  /// The upright size of the stored one, and the other way round.
  ImageGeometry turned(ImageGeometry size) const {
    return transposed ? ImageGeometry{size.height, size.width} : size;
  }

  /// Upright rows with no padding, from stored rows that start `stride` levels apart.
  template <int Channels, typename Level>
  std::vector<Level> upright(const Level* stored, ImageGeometry storedSize, std::ptrdiff_t stride) const {
    const auto [width, height] = turned(storedSize);
    const std::ptrdiff_t across = transposed ? stride : Channels;
    const std::ptrdiff_t down = transposed ? Channels : stride;
    std::vector<Level> levels(std::size_t{Channels} * width * height);
    Level* next = levels.data();
    for (int y = 0; y < height; ++y) {
      const Level* row = stored + (reversedY ? height - 1 - y : y) * down;
      if (!transposed && !reversedX) {
        next = std::copy_n(row, Channels * width, next);
        continue;
      }
      for (int x = 0; x < width; ++x) {
        const Level* pixel = row + (reversedX ? width - 1 - x : x) * across;
        for (int channel = 0; channel < Channels; ++channel) *next++ = pixel[channel];
      }
    }
    return levels;
  }
};

/// Exif's orientation, from 1 to 8, and the byte of the file that holds it.
struct OrientationTag {
  int value = 1;
  std::uint64_t position = 0;

  ImageOrientation orientation() const;
};

/// In a JPEG, PNG, WebP or TIFF file. One that states none is upright.
OrientationTag findOrientationTag(const std::filesystem::path& file);

}  // namespace escm::io

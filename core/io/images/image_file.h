#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>

#include "core/io/images/level_range.h"
#include "core/io/images/orientation.h"

class GDALDataset;

namespace escm::io {

/// Judged by the name alone.
bool isImageFile(const std::filesystem::path& file);

/// In the order of their paths, with 2.png before 10.png.
void sortByNumber(std::vector<std::filesystem::path>& files);

/// A picture, turned upright. Every call throws Error if the file is damaged.
class ImageFile {
 public:
  explicit ImageFile(const std::filesystem::path& file);

  ImageGeometry size() const;
  /// Whether it has more than 8 bits, so that its range is a matter for UsedLevels.
  bool isDeep() const;

  /// The colours of a picture that is not deep.
  RgbImage<std::uint8_t> bytes() const;
  /// The colours at this size, with the greatest level that the file could hold at 1.
  RgbImage<float> colours(ImageGeometry size) const;
  /// Grey levels from 0 to 1, stretched to this size, with rows down the matrix. What is transparent is
  /// white. The range applies if the picture is deep.
  Matrix grey(ImageGeometry wanted, LevelRange range = {}) const;

 private:
  void check(bool succeeded) const;
  bool isGrey() const;
  /// Red, green, blue or opacity, as stored: width x height.
  Matrix channel(int index, ImageGeometry storedSize) const;

  std::filesystem::path file_;
  std::shared_ptr<GDALDataset> image_;
  ImageOrientation orientation_;
};

/// Rounds the brightness of each level.
RgbImage<std::uint8_t> bytesOf(const RgbImage<float>& image, LevelRange range = {});

}  // namespace escm::io

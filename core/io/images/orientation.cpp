#include "core/io/images/orientation.h"

#include <fstream>
#include <optional>

// GDAL gives the orientation of JPEG only. Each of the four formats keeps it in a TIFF directory.

namespace escm::io {
namespace {

using namespace std::string_view_literals;

class ExifFinder {
 public:
  explicit ExifFinder(const std::filesystem::path& file) : stream_(file, std::ios::binary) {}

  OrientationTag tag() {
    const std::optional<std::uint64_t> block = exifBlock();
    if (!block) return {};
    return tagInTiff(*block + (holds(*block, "Exif\0\0"sv) ? 6 : 0));
  }

 private:
  /// Past the end of the file they are zero, and the stream has failed for good.
  std::string bytes(std::uint64_t at, std::size_t count) {
    std::string found(count, '\0');
    stream_.seekg(static_cast<std::streamoff>(at)).read(found.data(), static_cast<std::streamsize>(count));
    return found;
  }

  bool holds(std::uint64_t at, std::string_view mark) { return bytes(at, mark.size()) == mark; }

  std::uint64_t number(std::uint64_t at, std::size_t size, bool bigEndian) {
    std::string digits = bytes(at, size);
    if (!bigEndian) std::ranges::reverse(digits);
    std::uint64_t value = 0;
    for (const char digit : digits) value = value << 8 | static_cast<unsigned char>(digit);
    return value;
  }

  std::optional<std::uint64_t> exifBlock() {
    if (holds(0, "\xFF\xD8")) {
      for (std::uint64_t at = 2; holds(at, "\xFF") && !holds(at, "\xFF\xDA");) {
        if (holds(at, "\xFF\xE1") && holds(at + 4, "Exif")) return at + 4;
        at += holds(at, "\xFF\xFF") ? 1 : 2 + number(at + 2, 2, true);
      }
    } else if (holds(0, "\x89PNG")) {
      for (std::uint64_t at = 8; stream_; at += 12 + number(at, 4, true)) {
        if (holds(at + 4, "eXIf")) return at + 8;
      }
    } else if (holds(0, "RIFF")) {
      for (std::uint64_t at = 12; stream_; at += 8 + (number(at + 4, 4, false) + 1) / 2 * 2) {
        if (holds(at, "EXIF")) return at + 8;
      }
    } else if (holds(0, "II") || holds(0, "MM")) {
      return 0;
    }
    return std::nullopt;
  }

  OrientationTag tagInTiff(std::uint64_t start) {
    constexpr int kBigTiff = 43;
    constexpr int kOrientationTag = 274;
    constexpr int kLongType = 4;
    const bool bigEndian = holds(start, "MM");
    const std::size_t word = number(start + 2, 2, bigEndian) == kBigTiff ? 8 : 4;
    const std::size_t countSize = word == 8 ? 8 : 2;
    const std::uint64_t directory = start + number(start + word, word, bigEndian);
    const std::uint64_t entries = number(directory, countSize, bigEndian);
    for (std::uint64_t entry = 0; entry < entries && stream_; ++entry) {
      const std::uint64_t at = directory + countSize + entry * (4 + 2 * word);
      if (number(at, 2, bigEndian) != kOrientationTag) continue;
      const std::size_t size = number(at + 2, 2, bigEndian) == kLongType ? 4 : 2;
      const std::uint64_t lowByte = at + 4 + word + (bigEndian ? size - 1 : 0);
      const std::uint64_t value = number(lowByte, 1, bigEndian);
      if (value < 1 || value > 8) break;
      return {static_cast<int>(value), lowByte};
    }
    return {};
  }

  std::ifstream stream_;
};

}  // namespace

ImageOrientation OrientationTag::orientation() const {
  return {.transposed = value >= 5,
          .reversedX = value % 4 == 2 || value % 4 == 3,
          .reversedY = value % 4 == 3 || value % 4 == 0};
}

OrientationTag findOrientationTag(const std::filesystem::path& file) {
  return ExifFinder(file).tag();
}

}  // namespace escm::io

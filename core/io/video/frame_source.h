#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <vector>

namespace escm {

class Decoder;

/// Red, green and blue bytes, row by row from the top, with no padding.
struct Frame {
  int width = 0;
  int height = 0;
  std::vector<std::uint8_t> rgb;
};

/// The frames of a video, of a folder of pictures in the order of their numbers, or of one picture. For one
/// thread at a time. Errors name the file.
class FrameSource {
 public:
  explicit FrameSource(const std::filesystem::path& input);
  ~FrameSource();

  /// As the file states it, which for some videos is an estimate; 0 if it does not say.
  int count() const;
  /// Counts from 0, and is quickest in rising order. Past the end the frame is empty.
  Frame frame(int index);

 private:
  std::unique_ptr<Decoder> decoder_;
};

}  // namespace escm

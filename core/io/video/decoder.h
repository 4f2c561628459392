#pragma once

#include <filesystem>
#include <opencv2/videoio.hpp>
#include <vector>

namespace escm {

/// The pictures in a folder, in the order of their numbers.
std::vector<std::filesystem::path> frameFiles(const std::filesystem::path& folder);

/// FrameSource in OpenCV's terms: frames are BGR.
class Decoder {
 public:
  explicit Decoder(const std::filesystem::path& input);

  int count() const { return count_; }
  cv::Mat frame(int index);

 private:
  std::vector<std::filesystem::path> files_;
  cv::VideoCapture video_;
  int count_ = 0;
  int next_ = 0;
};

}  // namespace escm

#include "core/io/video/frame_source.h"

#include <opencv2/imgproc.hpp>

#include "core/io/video/decoder.h"

namespace escm {

FrameSource::FrameSource(const std::filesystem::path& input) : decoder_(std::make_unique<Decoder>(input)) {}

FrameSource::~FrameSource() = default;

int FrameSource::count() const {
  return decoder_->count();
}

Frame FrameSource::frame(int index) {
  const cv::Mat bgr = decoder_->frame(index);
  if (bgr.empty()) return {};
  Frame frame{bgr.cols, bgr.rows, std::vector<std::uint8_t>(3 * bgr.total())};
  cv::cvtColor(bgr, cv::Mat(bgr.size(), CV_8UC3, frame.rgb.data()), cv::COLOR_BGR2RGB);
  return frame;
}

}  // namespace escm

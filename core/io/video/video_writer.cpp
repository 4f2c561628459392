#include "core/io/video/video_writer.h"

#include <opencv2/imgproc.hpp>

#include "core/io/atomic_file.h"
#include "core/io/input_file.h"
#include "core/io/video/decoder.h"

namespace escm {
namespace {

/// OpenCV does not report a failed write, so the last frame is read back.
bool videoHoldsFrames(const std::filesystem::path& file, int count) {
  try {
    Decoder written(file);
    return written.count() == count && !written.frame(count - 1).empty();
  } catch (const Error&) {
    return false;
  }
}

}  // namespace

void writeVideo(const std::filesystem::path& target, int count, double framesPerSecond,
                const std::function<Frame(int)>& frameAt, const Monitor& monitor) {
  writeAtomically(target, [&](const std::filesystem::path& temporary) {
    if (!hasExtension(target, {".mp4", ".avi"})) throw Error("the name must end in .mp4 or .avi.");
    const int codec = hasExtension(target, {".mp4"}) ? cv::VideoWriter::fourcc('a', 'v', 'c', '1')
                                                     : cv::VideoWriter::fourcc('M', 'J', 'P', 'G');
    cv::VideoWriter encoder;
    cv::Size size;
    for (int index = 0; index < count; ++index) {
      monitor.report("Encoding", index, count);
      Frame frame = frameAt(index);
      if (frame.width < 2 || frame.height < 2) throw Error("frame {} has no picture.", index + 1);
      // Colour is stored for blocks of two by two pixels.
      const cv::Size even(frame.width & ~1, frame.height & ~1);
      if (index == 0) {
        size = even;
        if (!encoder.open(temporary, cv::CAP_FFMPEG, codec, framesPerSecond, size)) {
          throw Error("FFmpeg could not start to encode it.");
        }
      }
      cv::Mat bgr;
      cv::cvtColor(cv::Mat(frame.height, frame.width, CV_8UC3, frame.rgb.data())(cv::Rect({}, even)), bgr,
                   cv::COLOR_RGB2BGR);
      if (even != size) cv::resize(bgr, bgr, size, 0, 0, cv::INTER_AREA);
      encoder.write(bgr);
    }
    encoder.release();
    if (!videoHoldsFrames(temporary, count)) throw Error("not every frame was saved. The disk may be full.");
  });
}

}  // namespace escm

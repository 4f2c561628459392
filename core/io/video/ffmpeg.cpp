#include "core/io/video/ffmpeg.h"

#include "core/base/errors.h"

namespace escm::io {
namespace {

/// Failures are reported as Error, so FFmpeg's log is not shown. Some readers tell of damage nowhere else,
/// so an error sets the flag that their `opaque` points to.
void flagReaderErrors(void* source, int level, const char* /*message*/, va_list /*arguments*/) {
  if (level > AV_LOG_ERROR || !source || *static_cast<const AVClass**>(source) != avformat_get_class())
    return;
  if (void* flag = static_cast<AVFormatContext*>(source)->opaque) *static_cast<bool*>(flag) = true;
}

[[maybe_unused]] const bool kAvLogIsTaken = (av_log_set_callback(flagReaderErrors), true);

}  // namespace

void AvDeleter::operator()(AVFormatContext* format) const {
  // This closes a file that was written, too.
  avformat_close_input(&format);
}

void requireAvSuccess(int status) {
  if (status >= 0) return;
  std::array<char, AV_ERROR_MAX_STRING_SIZE> cause{};
  av_strerror(status, cause.data(), cause.size());
  throw Error("{}.", cause.data());
}

AvPointer<AVFrame> Scaler::convert(const AVFrame& picture, ImageGeometry size, AVPixelFormat format) {
  const std::array<int, 8> settings{picture.width,       picture.height, picture.format, picture.colorspace,
                                    picture.color_range, size.width,     size.height,    format};
  if (settings != settings_) {
    context_.reset(sws_getContext(picture.width, picture.height, static_cast<AVPixelFormat>(picture.format),
                                  size.width, size.height, format, SWS_BICUBIC, nullptr, nullptr, nullptr));
    settings_ = settings;
    if (context_) {
      int *fromMatrix, *toMatrix, fromFull, toFull, brightness, contrast, saturation;
      sws_getColorspaceDetails(context_.get(), &fromMatrix, &fromFull, &toMatrix, &toFull, &brightness,
                               &contrast, &saturation);
      sws_setColorspaceDetails(context_.get(), sws_getCoefficients(picture.colorspace),
                               fromFull || picture.color_range == AVCOL_RANGE_JPEG, toMatrix, toFull,
                               brightness, contrast, saturation);
    }
  }
  if (!context_) throw Error("FFmpeg cannot convert pictures of {} x {}.", picture.width, picture.height);
  AvPointer<AVFrame> converted = avOwned(av_frame_alloc());
  converted->width = size.width;
  converted->height = size.height;
  converted->format = format;
  requireAvSuccess(av_frame_get_buffer(converted.get(), 0));
  requireAvSuccess(sws_scale(context_.get(), picture.data, picture.linesize, 0, picture.height,
                             converted->data, converted->linesize));
  return converted;
}

}  // namespace escm::io

#pragma once

#include <array>
#include <memory>
#include <new>

#include "core/data/dataset.h"

extern "C" {
#include <libavcodec/avcodec.h>
#include <libavformat/avformat.h>
#include <libswscale/swscale.h>
}

namespace escm::io {

struct AvDeleter {
  void operator()(AVCodecContext* codec) const { avcodec_free_context(&codec); }
  void operator()(AVCodecParserContext* parser) const { av_parser_close(parser); }
  void operator()(AVFrame* frame) const { av_frame_free(&frame); }
  void operator()(AVPacket* packet) const { av_packet_free(&packet); }
  void operator()(SwsContext* scaler) const { sws_freeContext(scaler); }
  void operator()(AVFormatContext* format) const;
};

template <typename Object>
using AvPointer = std::unique_ptr<Object, AvDeleter>;

/// Takes what one of FFmpeg's allocators returned.
template <typename Object>
AvPointer<Object> avOwned(Object* object) {
  if (!object) throw std::bad_alloc();
  return AvPointer<Object>(object);
}

/// Throws the cause of a negative status as Error.
void requireAvSuccess(int status);

/// Changes the size and the pixel format of pictures, whose own may vary.
class Scaler {
 public:
  /// From YUV it follows the picture's colour matrix and range. To YUV it uses those of BT.601.
  AvPointer<AVFrame> convert(const AVFrame& picture, ImageGeometry size, AVPixelFormat format);

 private:
  AvPointer<SwsContext> context_;
  std::array<int, 8> settings_{};
};

}  // namespace escm::io

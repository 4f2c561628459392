#include "core/io/video/video_writer.h"

#include "core/base/atomic_file.h"
#include "core/io/input_file.h"
#include "core/io/video/ffmpeg.h"

namespace escm::io {
namespace {

/// H.264 in an MP4, or Motion JPEG in an AVI.
class VideoEncoder {
 public:
  VideoEncoder(const std::filesystem::path& file, ImageGeometry size, double framesPerSecond) {
    const bool mp4 = hasExtension(file, {".mp4"});
    AVFormatContext* format = nullptr;
    requireAvSuccess(avformat_alloc_output_context2(&format, nullptr, mp4 ? "mp4" : "avi", file.c_str()));
    format_.reset(format);
    const AVCodec* encoder = avcodec_find_encoder(mp4 ? AV_CODEC_ID_H264 : AV_CODEC_ID_MJPEG);
    codec_ = avOwned(avcodec_alloc_context3(encoder));
    // Colour is stored for blocks of two by two pixels.
    codec_->width = size.width & ~1;
    codec_->height = size.height & ~1;
    codec_->pix_fmt = mp4 ? AV_PIX_FMT_YUV420P : AV_PIX_FMT_YUVJ420P;
    codec_->colorspace = AVCOL_SPC_BT470BG;
    codec_->framerate = av_d2q(framesPerSecond, UINT16_MAX);
    codec_->time_base = av_inv_q(codec_->framerate);
    codec_->thread_count = 0;
    constexpr int kJpegQuantiser = 3;
    if (!mp4) codec_->qmin = codec_->qmax = kJpegQuantiser;
    if (format->oformat->flags & AVFMT_GLOBALHEADER) codec_->flags |= AV_CODEC_FLAG_GLOBAL_HEADER;
    if (avcodec_open2(codec_.get(), encoder, nullptr) < 0)
      throw Error("FFmpeg could not start to encode it.");

    AVStream* stream = avformat_new_stream(format, nullptr);
    if (!stream) throw std::bad_alloc();
    stream->time_base = codec_->time_base;
    stream->avg_frame_rate = codec_->framerate;
    requireAvSuccess(avcodec_parameters_from_context(stream->codecpar, codec_.get()));
    requireAvSuccess(avio_open(&format->pb, file.c_str(), AVIO_FLAG_WRITE));
    requireAvSuccess(avformat_write_header(format, nullptr));
  }

  void add(Frame frame, int index) {
    const AvPointer<AVFrame> rgb = avOwned(av_frame_alloc());
    rgb->format = AV_PIX_FMT_RGB24;
    rgb->width = frame.width & ~1;
    rgb->height = frame.height & ~1;
    // The scaler reads a little past the last row.
    frame.rgb.resize(frame.rgb.size() + AV_INPUT_BUFFER_PADDING_SIZE);
    rgb->data[0] = frame.rgb.data();
    rgb->linesize[0] = 3 * frame.width;
    const AvPointer<AVFrame> picture =
        scaler_.convert(*rgb, {codec_->width, codec_->height}, codec_->pix_fmt);
    picture->pts = index;
    encode(picture.get());
  }

  void finish() {
    encode(nullptr);
    requireAvSuccess(av_write_trailer(format_.get()));
    requireAvSuccess(avio_closep(&format_->pb));
  }

 private:
  void encode(const AVFrame* picture) {
    requireAvSuccess(avcodec_send_frame(codec_.get(), picture));
    const AvPointer<AVPacket> packet = avOwned(av_packet_alloc());
    while (true) {
      const int status = avcodec_receive_packet(codec_.get(), packet.get());
      if (status == AVERROR(EAGAIN) || status == AVERROR_EOF) return;
      requireAvSuccess(status);
      packet->duration = 1;
      av_packet_rescale_ts(packet.get(), codec_->time_base, format_->streams[0]->time_base);
      requireAvSuccess(av_interleaved_write_frame(format_.get(), packet.get()));
    }
  }

  AvPointer<AVFormatContext> format_;
  AvPointer<AVCodecContext> codec_;
  Scaler scaler_;
};

}  // namespace

void writeVideo(const std::filesystem::path& target, int count, double framesPerSecond,
                const std::function<Frame(int)>& frameAt, const Monitor& monitor) {
  writeAtomically(target, [&](const std::filesystem::path& temporary) {
    if (!hasExtension(target, {".mp4", ".avi"})) throw Error("the name must end in .mp4 or .avi.");
    std::optional<VideoEncoder> encoder;
    for (int index = 0; index < count; ++index) {
      monitor.report("Encoding", index, count);
      Frame frame = frameAt(index);
      if (frame.width < 2 || frame.height < 2) throw Error("frame {} has no picture.", index + 1);
      if (!encoder) encoder.emplace(temporary, ImageGeometry{frame.width, frame.height}, framesPerSecond);
      encoder->add(std::move(frame), index);
    }
    if (!encoder) throw Error("there are no frames.");
    encoder->finish();
  });
}

}  // namespace escm::io

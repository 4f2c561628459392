#include "core/io/video/demuxer.h"

#include <cmath>
#include <span>

#include "core/base/errors.h"
#include "core/io/input_file.h"

extern "C" {
#include <libavutil/intreadwrite.h>
#include <libavutil/opt.h>
}

namespace escm::io {
namespace {

/// An AVI states the size of its list of frames, unless it was written to a pipe. FFmpeg does not tell when
/// less is there.
bool endsWithinAviFrames(const std::filesystem::path& file) {
  const std::string start = firstBytes(file, 1 << 20);
  for (std::size_t at = 12; start.starts_with("RIFF") && at + 12 <= start.size();) {
    const std::size_t size = AV_RL32(&start[at + 4]);
    if (start.compare(at + 8, 4, "movi") == 0) return size != UINT32_MAX && at + 8 + size > file_size(file);
    at += 8 + size + size % 2;
  }
  return false;
}

bool endsWithinTransportPacket(AVFormatContext& format) {
  std::int64_t size = 0;
  av_opt_get_int(&format, "ts_packetsize", AV_OPT_SEARCH_CHILDREN, &size);
  return size > 0 && avio_size(format.pb) % size != 0;
}

}  // namespace

Demuxer::Demuxer(const std::filesystem::path& file) : file_(file) {
  AVFormatContext* opened = nullptr;
  // FFmpeg would take a relative name with a colon for an address.
  if (avformat_open_input(&opened, absolute(file).c_str(), nullptr, nullptr) >= 0) {
    format_.reset(opened);
    format_->opaque = &readerFailed_;
  }
  if (!format_ || avformat_find_stream_info(opened, nullptr) < 0)
    throw Error("{} is cut short, or not a video that FFmpeg can decode.", file.string());

  // A cover can be stored as the default video. Without that rank, it loses to a stream of many frames.
  for (AVStream* one : std::span(opened->streams, opened->nb_streams)) {
    const AVCodecDescriptor* codec = avcodec_descriptor_get(one->codecpar->codec_id);
    if (codec && codec->mime_types) one->disposition &= ~AV_DISPOSITION_DEFAULT;
  }
  stream_ = av_find_best_stream(opened, AVMEDIA_TYPE_VIDEO, -1, -1, nullptr, 0);
  if (stream_ < 0 || (stream().disposition & AV_DISPOSITION_ATTACHED_PIC))
    throw Error("{} holds no video.", file.string());
}

int Demuxer::statedFrames() const {
  const double seconds = static_cast<double>(std::max<std::int64_t>(format_->duration, 0)) / AV_TIME_BASE;
  const double frames =
      stream().nb_frames > 0
          ? static_cast<double>(stream().nb_frames)
          : seconds * av_q2d(av_guess_frame_rate(format_.get(), format_->streams[stream_], nullptr));
  return frames > 0 && frames < 1e9 ? static_cast<int>(std::lround(frames)) : 0;
}

bool Demuxer::advance() {
  while (true) {
    av_packet_unref(packet_.get());
    if (const int status = av_read_frame(format_.get(), packet_.get()); status < 0) {
      if (status == AVERROR(EAGAIN)) continue;
      readerFailed_ |= status != AVERROR_EOF;
      return false;
    }
    streamsEndingInMidPacket_.erase(packet_->stream_index);
    if (packet_->flags & AV_PKT_FLAG_CORRUPT) streamsEndingInMidPacket_.insert(packet_->stream_index);
    if (packet_->stream_index == stream_ && packet_->size > 0) return true;
  }
}

PacketMark Demuxer::mark() const {
  // The clock of a broadcast stream can jump back.
  const bool byPosition = format_->iformat->flags & (AVFMT_TS_DISCONT | AVFMT_NOTIMESTAMPS) &&
                          std::string_view(format_->iformat->name) != "ogg";
  const std::int64_t time = packet_->pts != AV_NOPTS_VALUE ? packet_->pts : packet_->dts;
  return {packet_->pos, packet_->size, byPosition ? AV_NOPTS_VALUE : time};
}

void Demuxer::seekNear(const PacketMark& mark) {
  if (mark.time == AV_NOPTS_VALUE) {
    av_seek_frame(format_.get(), stream_, mark.position, AVSEEK_FLAG_BYTE);
  } else {
    av_seek_frame(format_.get(), stream_, mark.time, AVSEEK_FLAG_BACKWARD);
  }
}

bool Demuxer::lacksData() const {
  AVStream* video = format_->streams[stream_];
  const AVIndexEntry* last = avformat_index_get_entry(video, avformat_index_get_entries_count(video) - 1);
  return readerFailed_ || !streamsEndingInMidPacket_.empty() ||
         (last && last->pos >= avio_size(format_->pb)) || endsWithinAviFrames(file_) ||
         endsWithinTransportPacket(*format_);
}

}  // namespace escm::io

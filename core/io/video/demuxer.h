#pragma once

#include <filesystem>
#include <set>

#include "core/io/video/ffmpeg.h"

namespace escm::io {

/// What a packet is known by when it is read again.
struct PacketMark {
  std::int64_t position = -1;
  int size = 0;
  /// AV_NOPTS_VALUE where the file is searched by position.
  std::int64_t time = AV_NOPTS_VALUE;

  bool operator==(const PacketMark&) const = default;
};

/// The packets of a file's video, in the order of decoding.
class Demuxer {
 public:
  /// Throws Error if the file holds no video.
  explicit Demuxer(const std::filesystem::path& file);
  Demuxer(const Demuxer&) = delete;
  Demuxer& operator=(const Demuxer&) = delete;

  const AVStream& stream() const { return *format_->streams[stream_]; }
  /// The header's count of frames, or its duration in frames; 0 if it has neither. Whole files can hold
  /// fewer.
  int statedFrames() const;

  /// False at the end.
  bool advance();
  AVPacket& packet() { return *packet_; }
  PacketMark mark() const;
  /// Goes to about this packet, if the format allows: the caller must see where it has landed.
  void seekNear(const PacketMark& mark);

  /// Once the end is reached: whether the file's own structure shows that some of it is missing.
  bool lacksData() const;

 private:
  std::filesystem::path file_;
  bool readerFailed_ = false;
  AvPointer<AVFormatContext> format_;
  AvPointer<AVPacket> packet_ = avOwned(av_packet_alloc());
  int stream_ = 0;
  std::set<int> streamsEndingInMidPacket_;
};

}  // namespace escm::io

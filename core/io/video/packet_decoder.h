#pragma once

#include <optional>

#include "core/io/video/packet_index.h"

namespace escm::io {

/// Decodes a video from any of its key packets, and says which packet each picture came from.
class PacketDecoder {
 public:
  /// Throws Error if FFmpeg has no decoder for it.
  PacketDecoder(const std::filesystem::path& file, const PacketIndex& index, Monitor monitor);

  /// From the first packet, or from one of the index's keys.
  void startAt(int packet);
  /// Decodes the next picture in the order of showing, and gives its packet. Empty at the end.
  std::optional<int> next();
  const AVFrame& picture() const { return *picture_; }
  /// Reads no further packet, so that next() ends after the pictures that are on their way.
  void finish() { avcodec_send_packet(codec_.get(), nullptr); }

  /// The first packet that has not been given to the decoder.
  int nextPacket() const { return nextPacket_; }
  bool reorders() const { return codec_->has_b_frames > 0; }
  /// Whether the decoder had to patch the last picture, or has refused a packet since.
  bool failed() const { return failed_; }

 private:
  bool seekToKey(std::map<int, PacketMark>::const_iterator key);
  void advance();

  std::filesystem::path file_;
  const PacketIndex& index_;
  Monitor monitor_;
  std::unique_ptr<Demuxer> demuxer_;
  AvPointer<AVCodecContext> codec_;
  AvPointer<AVFrame> picture_ = avOwned(av_frame_alloc());
  /// The demuxer holds this packet, unless the file has ended.
  int nextPacket_ = -1;
  bool ended_ = false;
  bool failed_ = false;
};

}  // namespace escm::io

#include "core/io/video/packet_decoder.h"

#include <algorithm>

namespace escm::io {

PacketDecoder::PacketDecoder(const std::filesystem::path& file, const PacketIndex& index, Monitor monitor)
    : file_(file), index_(index), monitor_(std::move(monitor)), demuxer_(std::make_unique<Demuxer>(file)) {
  const AVCodecParameters* parameters = demuxer_->stream().codecpar;
  const AVCodec* decoder = avcodec_find_decoder(parameters->codec_id);
  codec_ = avOwned(avcodec_alloc_context3(decoder));
  requireAvSuccess(avcodec_parameters_to_context(codec_.get(), parameters));
  codec_->thread_count = 0;
  if (!decoder || avcodec_open2(codec_.get(), decoder, nullptr) < 0) {
    throw Error("{} holds video that FFmpeg cannot decode (codec: {}).", file.string(),
                avcodec_get_name(parameters->codec_id));
  }
  advance();
}

void PacketDecoder::advance() {
  monitor_.checkStop();
  ended_ = !demuxer_->advance();
  ++nextPacket_;
}

bool PacketDecoder::seekToKey(std::map<int, PacketMark>::const_iterator key) {
  // Seeks land roughly, so this one aims a key early.
  const auto earlier = std::find_if(std::reverse_iterator(key), index_.keys().rend(),
                                    [](const auto& one) { return one.second.position >= 0; });
  demuxer_->seekNear(earlier == index_.keys().rend() ? key->second : earlier->second);
  do {
    advance();
  } while (!ended_ && demuxer_->mark() != key->second && demuxer_->mark().position <= key->second.position);
  nextPacket_ = key->first;
  return !ended_ && demuxer_->mark() == key->second;
}

void PacketDecoder::startAt(int packet) {
  avcodec_flush_buffers(codec_.get());
  failed_ = false;
  // After a seek to an open group, the H.264 decoder doubts the pictures that it drains, and would drop them.
  codec_->flags = packet > 0 ? codec_->flags | AV_CODEC_FLAG_OUTPUT_CORRUPT
                             : codec_->flags & ~AV_CODEC_FLAG_OUTPUT_CORRUPT;
  // A packet with no position could be mistaken for another.
  const auto landmark =
      std::find_if(std::reverse_iterator(index_.keys().upper_bound(packet)), index_.keys().rend(),
                   [](const auto& key) { return key.second.position >= 0; });
  if (landmark == index_.keys().rend() || !seekToKey(std::prev(landmark.base()))) {
    demuxer_ = std::make_unique<Demuxer>(file_);
    nextPacket_ = -1;
    advance();
  }
  while (nextPacket_ < packet && !ended_) advance();
}

std::optional<int> PacketDecoder::next() {
  while (true) {
    const int status = avcodec_receive_frame(codec_.get(), picture_.get());
    if (status == AVERROR_EOF) return std::nullopt;
    if (status >= 0) {
      failed_ = picture_->decode_error_flags != 0;
      return picture_->pts >= 0 && picture_->pts < nextPacket_ ? static_cast<int>(picture_->pts)
                                                               : nextPacket_ - 1;
    }
    if (status != AVERROR(EAGAIN)) {
      monitor_.checkStop();
      failed_ = true;
    } else if (ended_) {
      finish();
    } else {
      // The decoder hands a packet's time stamp to its picture, so the packet's number travels there.
      AVPacket& packet = demuxer_->packet();
      packet.pts = nextPacket_;
      packet.dts = AV_NOPTS_VALUE;
      packet.flags &= ~AV_PKT_FLAG_DISCARD;
      failed_ |= avcodec_send_packet(codec_.get(), &packet) < 0;
      advance();
    }
  }
}

}  // namespace escm::io

#include "core/io/video/packet_index.h"

#include <algorithm>

namespace escm::io {

PacketIndex::PacketIndex(const std::filesystem::path& file, Monitor monitor)
    : monitor_(std::move(monitor)), demuxer_(file) {
  requireAvSuccess(avcodec_parameters_to_context(parsed_.get(), demuxer_.stream().codecpar));
  if (parsed_->codec_id != AV_CODEC_ID_H264) return;
  fieldParser_ = avOwned(av_parser_init(AV_CODEC_ID_H264));
  fieldParser_->flags |= PARSER_FLAG_COMPLETE_FRAMES;
}

int PacketIndex::shownBefore(int packet) {
  while (packet >= std::ssize(shownBefore_)) {
    if (!extend()) return shownBefore_.back();
  }
  return shownBefore_[packet];
}

int PacketIndex::shownPacket(int count) {
  while (shownBefore_.back() <= count && extend()) continue;
  return static_cast<int>(std::ranges::upper_bound(shownBefore_, count) - shownBefore_.begin()) - 1;
}

bool PacketIndex::extend() {
  monitor_.checkStop();
  ended_ = ended_ || !demuxer_.advance();
  if (ended_) return false;
  const AVPacket& packet = demuxer_.packet();
  const bool picture = startsPicture(packet);
  if (picture && (packet.flags & AV_PKT_FLAG_KEY)) keys_[std::ssize(shownBefore_) - 1] = demuxer_.mark();
  // An edit list discards pictures that are kept only to decode others.
  shownBefore_.push_back(shownBefore_.back() + (picture && !(packet.flags & AV_PKT_FLAG_DISCARD) ? 1 : 0));
  return true;
}

bool PacketIndex::startsPicture(const AVPacket& packet) {
  // VP8 gives its hidden reference pictures packets of their own.
  constexpr int kVp8ShowFrame = 0x10;
  if (parsed_->codec_id == AV_CODEC_ID_VP8) return (packet.data[0] & kVp8ShowFrame) != 0;
  if (!fieldParser_) return true;
  // Interlaced H.264 can give each half of a picture a packet.
  std::uint8_t* data = nullptr;
  int size = 0;
  av_parser_parse2(fieldParser_.get(), parsed_.get(), &data, &size, packet.data, packet.size, packet.pts,
                   packet.dts, packet.pos);
  const bool field = fieldParser_->picture_structure == AV_PICTURE_STRUCTURE_TOP_FIELD ||
                     fieldParser_->picture_structure == AV_PICTURE_STRUCTURE_BOTTOM_FIELD;
  awaitsSecondField_ = field && !awaitsSecondField_;
  return !field || awaitsSecondField_;
}

}  // namespace escm::io

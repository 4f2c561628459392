#pragma once

#include <map>
#include <vector>

#include "core/data/monitor.h"
#include "core/io/video/demuxer.h"

namespace escm::io {

/// A video's packets, numbered in the order of decoding, and which of them show a picture. Headers and time
/// stamps cannot be trusted to count frames, so it reads the file, without decoding, as far as it is asked.
class PacketIndex {
 public:
  PacketIndex(const std::filesystem::path& file, Monitor monitor);

  /// How many of the packets before this one show a picture.
  int shownBefore(int packet);
  bool isShown(int packet) { return shownBefore(packet + 1) > shownBefore(packet); }
  /// The packet with this many shown before it, or the number of packets if there is none.
  int shownPacket(int count);

  /// Among the packets read so far, those that claim that decoding can start at them.
  const std::map<int, PacketMark>& keys() const { return keys_; }
  const Demuxer& demuxer() const { return demuxer_; }

 private:
  bool extend();
  bool startsPicture(const AVPacket& packet);

  Monitor monitor_;
  Demuxer demuxer_;
  bool ended_ = false;
  std::vector<int> shownBefore_{0};
  std::map<int, PacketMark> keys_;
  AvPointer<AVCodecContext> parsed_ = avOwned(avcodec_alloc_context3(nullptr));
  AvPointer<AVCodecParserContext> fieldParser_;
  bool awaitsSecondField_ = false;
};

}  // namespace escm::io

#pragma once

#include "core/io/images/orientation.h"
#include "core/io/video/footage.h"
#include "core/io/video/packet_decoder.h"

namespace escm::io {

/// Frame N of a video is the Nth picture that it shows, at the size of the first.
///
/// The index gives each key picture its number, and others are counted on from the last key. So a frame is
/// the same however it is reached, even if a packet fails to give a picture: the next key fills the gap.
class VideoFile : public Footage {
 public:
  VideoFile(const std::filesystem::path& file, const Monitor& monitor);

  int count(int most) override;
  Levels levels(int index) override;
  FootageFaults faults() const override { return faults_; }

 private:
  void examineStart(const std::filesystem::path& file);
  bool isKeyPicture(int packet) const;
  int firstPacketShownAfter(int key);
  int numberOfKey(int key, int firstPacketAfter);
  std::optional<int> startingNumber(int key);
  void approach(int index);
  bool step();

  PacketIndex index_;
  PacketDecoder decoder_;
  Scaler scaler_;
  ImageGeometry storedSize_;
  ImageOrientation orientation_;
  FootageFaults faults_;
  /// Packets at the start that give no picture, as they depend on some that were cut off.
  int lostAtStart_ = 0;
  /// For the keys that have been tried; empty if decoding cannot start there after all.
  std::map<int, std::optional<int>> startingNumbers_;

  /// The decoder's picture stands for the frames from heldFrom_ up to, but not including, next_.
  int heldFrom_ = 0;
  int next_ = 0;
  int latestPacket_ = 0;
  /// After a seek, pictures that come before the key's are incomplete.
  std::optional<int> awaitedKey_;
};

}  // namespace escm::io

#include "core/io/video/video_file.h"

#include <algorithm>
#include <cstring>
#include <limits>

extern "C" {
#include <libavutil/pixdesc.h>
}

namespace escm::io {
namespace {

/// No codec shows a picture further than this from its place in the order of decoding.
constexpr int kMostReordering = 32;

/// The nearest right angle to the display matrix, which takes (x, y) to (ax + cy, bx + dy).
ImageOrientation displayOrientation(const AVStream& stream, const AVFrame& picture) {
  const std::uint8_t* stated = av_stream_get_side_data(&stream, AV_PKT_DATA_DISPLAYMATRIX, nullptr);
  const AVFrameSideData* inPicture = av_frame_get_side_data(&picture, AV_FRAME_DATA_DISPLAYMATRIX);
  if (!stated && !inPicture) return {};
  std::array<std::int32_t, 5> matrix{};
  std::memcpy(matrix.data(), stated ? stated : inPicture->data, sizeof(matrix));
  const double a = matrix[0], b = matrix[1], c = matrix[3], d = matrix[4];
  const bool transposed = std::abs(b * c) > std::abs(a * d);
  return {transposed, (transposed ? c : a) < 0, (transposed ? b : d) < 0};
}

}  // namespace

VideoFile::VideoFile(const std::filesystem::path& file, const Monitor& monitor)
    : index_(file, monitor), decoder_(file, index_, monitor) {
  examineStart(file);
  decoder_.startAt(0);
}

void VideoFile::examineStart(const std::filesystem::path& file) {
  std::optional<int> packet = decoder_.next();
  if (!packet) throw Error("{} is cut short or damaged: no frame can be decoded.", file.string());
  storedSize_ = {decoder_.picture().width, decoder_.picture().height};
  orientation_ = displayOrientation(index_.demuxer().stream(), decoder_.picture());
  for (int shown = 0; packet && shown < kMostReordering; packet = decoder_.next()) {
    const bool counts = index_.isShown(*packet);
    if (isKeyPicture(*packet)) {
      lostAtStart_ = std::max(0, numberOfKey(*packet, firstPacketShownAfter(*packet)) - shown);
      return;
    }
    shown += counts ? 1 : 0;
  }
}

bool VideoFile::isKeyPicture(int packet) const {
  const AVFrame& picture = decoder_.picture();
  return picture.key_frame && !(picture.flags & AV_FRAME_FLAG_CORRUPT) && index_.keys().contains(packet);
}

/// Packets between the key and this one lead it: they are shown before it, or dropped after a seek. It
/// starts from the key's picture, and leaves the decoder finished.
int VideoFile::firstPacketShownAfter(int key) {
  if (!decoder_.reorders()) return key + 1;
  std::optional<int> packet = decoder_.next();
  int first = decoder_.nextPacket();
  for (decoder_.finish(); packet; packet = decoder_.next()) first = std::min(first, *packet);
  return first;
}

int VideoFile::numberOfKey(int key, int firstPacketAfter) {
  return index_.shownBefore(firstPacketAfter) - (index_.isShown(key) ? 1 : 0) - lostAtStart_;
}

std::optional<int> VideoFile::startingNumber(int key) {
  if (const auto known = startingNumbers_.find(key); known != startingNumbers_.end()) return known->second;
  decoder_.startAt(key);
  std::optional<int> packet = decoder_.next();
  while (packet && *packet != key && *packet < key + kMostReordering) packet = decoder_.next();
  const bool works = packet == key && isKeyPicture(key);
  return startingNumbers_[key] =
             works ? std::optional(numberOfKey(key, firstPacketShownAfter(key))) : std::nullopt;
}

/// Restarts the decoder at the last key before this frame, unless it is quicker to carry on.
void VideoFile::approach(int index) {
  constexpr int kNearFrames = 16;
  const bool ahead = index >= heldFrom_;
  if (ahead && index - next_ < kNearFrames) return;
  const int packet = index_.shownPacket(index + lostAtStart_);
  auto key = std::reverse_iterator(index_.keys().upper_bound(packet));
  if (ahead && (key == index_.keys().rend() || key->first <= decoder_.nextPacket())) return;

  // Trying keys moves the decoder, so no picture is held if that is stopped.
  heldFrom_ = next_ = std::numeric_limits<int>::max();
  std::optional<int> start;
  int number = 0;
  for (int tried = packet + 1; !start;) {
    const auto later = index_.keys().lower_bound(tried);
    tried = later == index_.keys().begin() ? 0 : std::prev(later)->first;
    if (tried == 0) break;
    if (const std::optional<int> found = startingNumber(tried); found && *found <= index) {
      start = tried;
      number = *found;
    }
  }
  latestPacket_ = start.value_or(0);
  decoder_.startAt(latestPacket_);
  awaitedKey_ = start;
  heldFrom_ = next_ = number;
}

bool VideoFile::step() {
  heldFrom_ = next_;
  while (const std::optional<int> packet = decoder_.next()) {
    if (awaitedKey_ && packet != awaitedKey_) continue;
    awaitedKey_.reset();
    latestPacket_ = std::max(latestPacket_, *packet);
    const bool shown = index_.isShown(*packet);
    if (isKeyPicture(*packet)) next_ = std::max(next_, numberOfKey(*packet, latestPacket_ + 1));
    if (!shown) continue;
    if (decoder_.picture().decode_error_flags != 0) ++faults_.patchedFrames;
    ++next_;
    return true;
  }
  heldFrom_ = next_;
  // The index reads to the end of the file here, if it has not yet.
  index_.shownBefore(decoder_.nextPacket() + 1);
  faults_.cutShort = index_.demuxer().lacksData() || decoder_.failed();
  faults_.statedFrames = index_.demuxer().statedFrames();
  return false;
}

int VideoFile::count(int most) {
  const int limit = std::min(most, std::numeric_limits<int>::max() - lostAtStart_) + lostAtStart_;
  return index_.shownBefore(index_.shownPacket(limit)) - lostAtStart_;
}

Footage::Levels VideoFile::levels(int index) {
  if (index > std::numeric_limits<int>::max() - 1 - lostAtStart_) return {};
  approach(index);
  while (next_ <= index) {
    if (!step()) return {};
  }
  const AVFrame& picture = decoder_.picture();
  const auto [width, height] = orientation_.turned(storedSize_);
  // Formats of 10, 12 and 14 bits say so, but one of 16 may hold fewer.
  if (av_pix_fmt_desc_get(static_cast<AVPixelFormat>(picture.format))->comp[0].depth < 16) {
    const AvPointer<AVFrame> rgb = scaler_.convert(picture, storedSize_, AV_PIX_FMT_RGB24);
    return RgbImage<std::uint8_t>{width, height,
                                  orientation_.upright<3>(rgb->data[0], storedSize_, rgb->linesize[0])};
  }
  const AvPointer<AVFrame> rgb = scaler_.convert(picture, storedSize_, AV_PIX_FMT_RGB48);
  const std::vector<std::uint16_t> words = orientation_.upright<3>(
      reinterpret_cast<const std::uint16_t*>(rgb->data[0]), storedSize_, rgb->linesize[0] / 2);
  RgbImage<float> deep{width, height, {words.begin(), words.end()}};
  for (float& level : deep.rgb) level /= UINT16_MAX;
  return deep;
}

}  // namespace escm::io

#include "core/kinds/tracks/completion.h"

#include "core/base/columns.h"
#include "core/base/parallel.h"
#include "core/features/correlation.h"

namespace escm::core {
namespace {

constexpr int kGuideTracks = 8;
/// How much more a difference in motion counts than one in place, both squared.
constexpr float kMotionWeight = 3;

/// `guides` has a complete track in each row.
void completeTrack(Eigen::Map<Eigen::Matrix2Xf> track, int first, int last, const Matrix& guides) {
  const auto offsets = [&](int frame, int axis) {
    return guides.col(2 * frame + axis).array() - track(axis, frame);
  };
  Eigen::ArrayXf distances = offsets(first, 0).square() + offsets(first, 1).square() + 1e-12F;
  for (int frame = first + 1; frame <= last; ++frame) {
    for (int axis = 0; axis < 2; ++axis)
      distances += kMotionWeight * (offsets(frame, axis) - offsets(first, axis)).square();
  }
  const Eigen::ArrayXf nearness = distances.inverse();
  std::vector<Entry> nearest;
  appendGreatest({nearness.data(), static_cast<std::size_t>(nearness.size())}, kGuideTracks, nearest);
  Eigen::Matrix2Xf guide = Eigen::Matrix2Xf::Zero(2, track.cols());
  float total = 0;
  for (const Entry& entry : nearest) {
    guide.reshaped() += entry.value * guides.row(entry.row).transpose();
    total += entry.value;
  }
  guide /= total;

  // The track's own drift from its guides goes on, in case it is on a body that has no complete track.
  const Eigen::Vector2f drift =
      (track.col(last) - guide.col(last) - track.col(first) + guide.col(first)) / (last - first);
  for (int frame = 0; frame < track.cols(); ++frame) {
    if (frame >= first && frame <= last) continue;
    const int edge = frame < first ? first : last;
    track.col(frame) =
        track.col(edge) + guide.col(frame) - guide.col(edge) + static_cast<float>(frame - edge) * drift;
  }
}

}  // namespace

void completeTracks(Window& window, const Monitor& monitor) {
  std::vector<int> complete;
  std::vector<int> partial;
  for (int track = 0; track < window.size(); ++track) {
    (window.seen(1, track) - window.seen(0, track) == window.steps() ? complete : partial).push_back(track);
  }
  if (complete.empty() || partial.empty()) return;
  std::vector<int> chosen = referenceColumns(complete, 1024);
  for (int& index : chosen) index = complete[index];
  const Matrix guides = window.values(Eigen::all, chosen).transpose();
  parallelBlocks(static_cast<int>(partial.size()), 256, [&](int first, int count) {
    monitor.checkStop();
    for (const int track : std::span(partial).subspan(first, count)) {
      completeTrack({window.values.col(track).data(), 2, window.steps()}, window.seen(0, track),
                    window.seen(1, track) - 1, guides);
    }
  });
}

}  // namespace escm::core

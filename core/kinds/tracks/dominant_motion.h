#pragma once

#include "core/kinds/tracks/ballots.h"

namespace escm::core {

/// How tracks stand to the motion that most of them share, which is usually the background's.
struct DominantMotion {
  /// For each track, how far it is from that motion's epipolar line, and from its smooth flow: roughLog of
  /// the square, in units of the median track's.
  Eigen::ArrayX2f offsets;
  /// How much better the epipolar geometry fits than the flow does, in the same measure.
  float parallax = 0;
};

DominantMotion dominantMotionOf(int tracks, std::span<const ViewPair> pairs);

}  // namespace escm::core

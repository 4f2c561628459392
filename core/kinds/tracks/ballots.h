#pragma once

#include "core/base/random.h"
#include "core/kinds/tracks/clip.h"
#include "core/kinds/tracks/motion_kernels.h"

namespace escm::core {

/// Two views, and the tracks that were seen in both.
struct ViewPair {
  std::array<int, 2> views;
  std::vector<int> tracks;
  /// A row for each of those tracks, and then zeros.
  Matches matches;
};

/// Pairs that lie as far apart as the tracks last, so that short tracks and slow motions both have a say.
/// There are at most kViewPairs. `features` are the tracks' whitened ones.
std::vector<ViewPair> viewPairsOf(const Clip& clip, const Matrix& features, Random& random);

/// Small groups of tracks propose rigid motions, and tracks of one body tend to vote for the same ones, as in
/// the ordered residual kernel (Chin, Wang and Suter 2009). It needs no noise level. A group is drawn by
/// short walks on the guide, so that it is likely on one body and yet spread over it.
std::vector<Votes> votesOf(const Clip& clip, std::span<const ViewPair> pairs, const SparseMatrix& guide,
                           Random& random, const Monitor& monitor);

}  // namespace escm::core

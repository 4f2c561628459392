#pragma once

#include "core/features/links.h"

namespace escm::core {

/// Some snapshots whose coefficients are written together, over one choice of candidates. A long record is
/// many passages, so that its cost grows as its length.
struct Passage {
  Stretch written;
  /// The same with a margin.
  Stretch read;
  bool bothWays = false;
  /// The identities present in the written snapshots, and each identity's place among them or -1.
  std::vector<int> points{};
  std::vector<int> indices{};
  /// A column for each point: its candidates, rising, after -1 for each that it lacks.
  Eigen::Matrix<int, kLinks, Eigen::Dynamic> candidates{};

  LinkTile tileOf(int index) const {
    return {LinkTile::Ends::Constant(points[index]), candidates.col(index)};
  }
};

/// A point's near candidates as they would be if some snapshots had no say in them.
LinkTile tileWithout(const Links& links, const Passage& passage, int index,
                     const std::function<bool(int)>& unheard);

/// The first `known` snapshots are read both ways, and each later one from the past alone. Without `memory`,
/// each is read by itself.
std::vector<Passage> passagesOf(const Links& links, int snapshots, int known, bool memory,
                                const Monitor& monitor);

}  // namespace escm::core

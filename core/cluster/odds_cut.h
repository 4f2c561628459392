#pragma once

#include "core/cluster/partition.h"
#include "core/cluster/spectrum.h"

namespace escm::core {

/// Cuts a graph whose links are the log-odds that two points belong together. A spectral cut is wrong for a
/// whole snapshot at a time, so several are made, and the one whose links within clusters have the greatest
/// sum wins.
class OddsCut {
 public:
  /// `logOdds` need not be symmetric.
  OddsCut(const SparseMatrix& logOdds, int clusters, const Monitor& monitor);

  const Affinity& affinity() const { return affinity_; }
  Partition partition() const;
  /// How many clusters, up to those asked for, are left when all that likely belong together are joined.
  int likeliestCount() const;

 private:
  /// Labels, with the sums and numbers of the links between each two groups.
  struct Groups;

  Groups spectralGroups(int count) const;
  Vector settle(Labels& labels, int count) const;

  SparseMatrix logOdds_;
  Affinity affinity_;
  int clusters_;
  Spectrum spectrum_;
  Monitor monitor_;
};

}  // namespace escm::core

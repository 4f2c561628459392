#pragma once

#include <string>
#include <vector>

#include "core/data/dataset.h"
#include "core/data/options.h"

namespace escm {

inline constexpr int kGridClusters = 4;

/// What a run would do, worked out without computing anything.
struct Plan {
  /// With method, clusters (which may be kAutoClusters) and window filled in.
  Options options;
  std::vector<StepRange> snapshots;
  std::vector<std::string> notes;
};

/// Throws Error if the options do not suit the data.
Plan planRun(const Dataset& dataset, const Options& options);

}  // namespace escm

#pragma once

#include <memory>

#include "core/data/monitor.h"

namespace escm::core {

/// What a run takes beside its options.
struct RunExtras {
  /// A network to apply that is already in memory. It takes the place of the file that Options::model names.
  std::shared_ptr<const Model> model{};
  /// Whether the result should hold the trained network, the graphs that were cut, and the record of the
  /// links. All can be large.
  bool keepModel = false;
  bool keepGraph = false;
  bool keepLinks = false;
};

/// Clusters every snapshot of a data set. The window and the command line both come through here.
/// Labels are matched through time, and on grids they run from the lightest class to the densest.
/// Throws Error, or Stopped.
Result run(const Dataset& dataset, const Options& options, const Monitor& monitor = {},
           const RunExtras& extras = {});

}  // namespace escm::core

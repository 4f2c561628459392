#pragma once

#include <string>
#include <vector>

#include "core/data/monitor.h"
#include "core/io/workspace/saved_work.h"

namespace escm::ui {

/// Data as the window holds it.
struct Loaded {
  std::shared_ptr<const Dataset> dataset;
  std::uint64_t fingerprint = 0;
  std::uint64_t stamp = 0;
  io::FollowedTracks followed{};
  /// Why the inputs could not be read, if what was kept of them has taken their place.
  std::string problem{};
};

/// The input as a path that does not depend on the working folder.
std::string absoluteInput(const std::string& input);

/// Also reads videos and folders of frames, unless the kept tracks are still theirs. Throws Error or Stopped.
Loaded readData(const std::vector<std::string>& inputs, const Selection& selection,
                const io::FollowedTracks& kept, const Monitor& monitor);

/// Reads a source that was open before. If that fails, a stand-in takes its place for this run, which may be
/// empty.
Loaded readAgain(const io::Source& source, const io::KeptRun& run, const Monitor& monitor);

/// Those of the files that options name, so that saved work finds them from any folder.
void makePathsAbsolute(Options& options);

}  // namespace escm::ui

#include "app/cli/sequences.h"

#include <algorithm>

#include "core/base/parallel.h"
#include "core/io/benchmark.h"
#include "core/io/grid/grid_reader.h"
#include "core/io/load.h"

namespace escm::app {

std::vector<Dataset> loadSequences(const std::vector<std::string>& inputs, const Options& options,
                                   const Monitor& monitor) {
  std::vector<std::vector<std::string>> groups;
  std::vector<std::string> grids;
  for (const std::string& input : inputs) {
    const std::vector<std::filesystem::path> members = io::labelledSequences(input);
    for (const std::filesystem::path& member : members) groups.push_back({member});
    if (!members.empty()) continue;
    if (io::gridReader().accepts(input)) {
      grids.push_back(input);
    } else {
      groups.push_back({input});
    }
  }
  if (!grids.empty()) groups.push_back(grids);
  std::ranges::sort(groups);

  std::vector<Dataset> sequences(groups.size());
  withThreads(options.threads.value_or(0), [&] {
    parallelFor(static_cast<int>(groups.size()), [&](int i) {
      sequences[i] = io::loadDataset(groups[i], options.selection, monitor.silent());
    });
  });
  return sequences;
}

}  // namespace escm::app

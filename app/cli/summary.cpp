#include "app/cli/summary.h"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>

#include "core/cluster/scores.h"
#include "core/io/result_text.h"
#include "core/kinds/kind.h"

namespace escm::app {

std::string datasetSummary(const Dataset& dataset) {
  std::string line = fmt::format("{}{}: {}", dataset.name, dataset.simulated ? " (simulated data)" : "",
                                 core::kindOf(dataset).size(dataset));
  if (!dataset.stepNames.empty())
    line += fmt::format(" ({})", core::describeSteps(dataset, {0, dataset.stepCount()}));
  if (const int classes = trueClassCount(dataset); classes > 0)
    line += fmt::format(", {} true classes", classes);
  return line + '\n';
}

std::string resultSummary(const Dataset& dataset, const Result& result) {
  std::string text = fmt::format("\n{}: {} cluster{}", core::methodTitle(result.used), result.clusters,
                                 result.clusters == 1 ? "" : "s");
  if (result.score)
    text += fmt::format(", error {:.2f} %, NMI {:.3f}", 100 * result.score->error, result.score->nmi);
  if (result.explainsNext)
    text += fmt::format(", next window explained {:.1f} %", 100 * *result.explainsNext);
  text += fmt::format(", {:.2f} s\n", result.seconds);

  std::size_t width = 0;
  for (const SnapshotResult& snapshot : result.snapshots)
    width = std::max(width, core::describeSteps(dataset, snapshot.steps).size());
  text += fmt::format("snapshot  {:{}}  points{}  cluster sizes\n", "covers", width,
                      result.score ? "  error %" : "");
  int number = 0;
  for (const SnapshotResult& snapshot : result.snapshots) {
    const std::vector<int> sizes = core::clusterSizes(snapshot.labels, result.clusters);
    text += fmt::format("{:8}  {:{}}  {:6}", ++number, core::describeSteps(dataset, snapshot.steps), width,
                        std::reduce(sizes.begin(), sizes.end()));
    if (result.score)
      text +=
          fmt::format("  {:>7}", snapshot.score ? fmt::format("{:.2f}", 100 * snapshot.score->error) : "");
    text += fmt::format("  {}{}\n", fmt::join(sizes, " "), snapshot.heldOut ? "  (held out)" : "");
  }
  return text;
}

}  // namespace escm::app

#include "ui/model/playback.h"

#include <algorithm>
#include <numeric>
#include <set>

namespace escm::ui {

std::vector<int> playbackStops(const Workspace& workspace) {
  if (!workspace.dataset()) return {0};
  std::set<int> starts;
  for (const Side side : kSides) {
    if (!workspace.result(side) || core::kindOf(*workspace.dataset()).moves) continue;
    for (const SnapshotResult& snapshot : workspace.result(side)->snapshots)
      starts.insert(snapshot.steps.first);
  }
  if (!starts.empty()) return {starts.begin(), starts.end()};
  std::vector<int> steps(workspace.dataset()->stepCount());
  std::iota(steps.begin(), steps.end(), 0);
  return steps;
}

int currentStop(const Workspace& workspace, const std::vector<int>& stops) {
  return std::max(0, static_cast<int>(std::ranges::upper_bound(stops, workspace.step()) - stops.begin()) - 1);
}

void moveByStops(Workspace& workspace, int count) {
  const std::vector<int> stops = playbackStops(workspace);
  workspace.setStep(
      stops[std::clamp(currentStop(workspace, stops) + count, 0, static_cast<int>(stops.size()) - 1)]);
}

double stopsPerSecond(const Workspace& workspace) {
  const double slowest = workspace.dataset() && core::kindOf(*workspace.dataset()).moves ? 10 : 1.5;
  return std::clamp(static_cast<double>(playbackStops(workspace).size()) / 8, slowest, 25.0);
}

Playback::Playback(Workspace& workspace, std::function<bool()> waiting) {
  timer_.callOnTimeout([&workspace, waiting = std::move(waiting)] {
    if (waiting()) return;
    const std::vector<int> stops = playbackStops(workspace);
    workspace.setStep(stops[(currentStop(workspace, stops) + 1) % stops.size()]);
  });
  workspace.onChange(this, Change::Layout | Change::Results, [this, &workspace](Changes) {
    const int interval = qRound(1000 / stopsPerSecond(workspace));
    if (!workspace.playing()) {
      timer_.stop();
    } else if (!timer_.isActive() || timer_.interval() != interval) {
      timer_.start(interval);
    }
  });
}

}  // namespace escm::ui

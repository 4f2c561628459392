#include "core/features/links.h"

#include <algorithm>
#include <ranges>

#include "core/base/parallel.h"

namespace escm::core {

Links::Links(const LinkEvidence& evidence, const Windows& windows, const Problem& problem, bool memory,
             const Monitor& monitor)
    : evidence_(evidence),
      identities_(problem.pointCount()),
      known_(windows.known),
      reach_(memory ? evidence.reach : 1) {
  for (int t = 0; t < std::ssize(problem.snapshots); ++t) {
    for (const Stretch stretch : {Stretch{t, t + 1}, reachBack(t), reachAhead(t)}) sheets_[stretch];
  }
  const auto stretches = std::ranges::to<std::vector>(std::views::keys(sheets_));
  monitor.report("Gathering evidence");
  parallelFor(static_cast<int>(stretches.size()), [&](int i) {
    monitor.checkStop();
    IndexedSheet& made = sheets_.at(stretches[i]);
    const Stretch knowable = memory ? Stretch{0, std::max(known_, stretches[i].end)} : stretches[i];
    made.sheet = evidence.sheet(windows, problem, stretches[i], knowable, monitor);
    made.columns = columnsByIdentity(made.sheet->points, identities_);
  });
}

void Links::read(const LinkTile& tile, Stretch snapshots, bool bothWays, TileEvidence& evidence) const {
  const int channels = evidence.channels = static_cast<int>(evidence_.channels.size());
  std::vector<Stretch> stretches;
  const auto columnOf = [&](Stretch stretch) {
    const auto place = std::ranges::find(stretches, stretch) - stretches.begin();
    if (place == std::ssize(stretches)) stretches.push_back(stretch);
    return static_cast<int>(place) * channels;
  };
  const auto addStep = [&](int t, Stretch reach) {
    evidence.steps.push_back({columnOf({t, t + 1}), reach.size() > 1 ? columnOf(reach) : -1});
  };
  evidence.snapshots = snapshots.size();
  evidence.steps.clear();
  for (int t = snapshots.first; t < snapshots.end; ++t) addStep(t, reachBack(t));
  for (int t = snapshots.end - 1; bothWays && t >= snapshots.first; --t) addStep(t, reachAhead(t));

  evidence.reaches.clear();
  evidence.sheets.resize(kLinks, std::ssize(stretches) * channels);
  for (const auto [index, stretch] : std::views::enumerate(stretches)) {
    evidence.reaches.push_back(stretch.size() > 1);
    const IndexedSheet& indexed = sheets_.at(stretch);
    const auto columnsOf = [&](int identity) { return identity < 0 ? -1 : indexed.columns[identity]; };
    LinkTile columns{tile.from.unaryExpr(columnsOf), tile.to.unaryExpr(columnsOf)};
    const LinkValues present = (columns.from.min(columns.to).min(0) + 1).cast<float>();
    auto table = evidence.sheets.middleCols(index * channels, channels);
    if (present.sum() == 0) {
      table.setZero();
      continue;
    }
    indexed.sheet->describe({columns.from.max(0), columns.to.max(0)}, table);
    if (present.sum() < kLinks) table.array().colwise() *= present;
  }
}

}  // namespace escm::core

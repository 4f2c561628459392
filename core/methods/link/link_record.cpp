#include "core/methods/link/link_record.h"

#include <algorithm>
#include <ranges>

#include "core/methods/link/link_trainer.h"

namespace escm::core {

std::vector<LinkMoment> followLink(const LinkRecord& record, int from, int to) {
  const auto identityOf = [&](int point) {
    const auto place = std::ranges::find(record.origin, point);
    return place == record.origin.end() ? -1 : static_cast<int>(place - record.origin.begin());
  };
  LinkTile tile;
  tile.from[0] = identityOf(from);
  tile.to[0] = identityOf(to);
  std::vector<LinkMoment> moments;
  TileEvidence evidence;
  for (const auto& [passage, network] : std::views::zip(record.passages, record.networks)) {
    const auto point = std::ranges::find(passage.points, tile.from[0]);
    if (point == passage.points.end()) continue;
    const bool candidate =
        (passage.candidates.col(point - passage.points.begin()).array() == tile.to[0]).any();
    record.links->read(tile, passage.read, passage.bothWays, evidence);
    LinkPass pass(network, true);
    pass.read(evidence);
    for (int t = passage.written.first; t < passage.written.end; ++t) {
      const int step = t - passage.read.first;
      if (evidence.present(step)[0] == 0) continue;
      const auto gate = [&](int index) {
        return pass.gatesAt(step).row(0).segment(index * network.hidden, network.hidden);
      };
      moments.push_back(
          {t, candidate, evidence.sheets.row(0).segment(evidence.steps[step].own, evidence.channels), gate(0),
           gate(1), gate(3), pass.cellAt(step).row(0), chancesOf(pass.logOdds({step, step}))[0]});
    }
  }
  return moments;
}

}  // namespace escm::core

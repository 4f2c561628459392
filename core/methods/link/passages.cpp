#include "core/methods/link/passages.h"

#include <algorithm>
#include <ranges>
#include <set>

#include "core/base/columns.h"
#include "core/base/parallel.h"
#include "core/base/random.h"

namespace escm::core {
namespace {

constexpr int kLongestPassage = 10;

/// Finds the points that were most often, and most closely, a point's neighbours in a passage.
class Nominators {
 public:
  /// The snapshots that are `unheard` have no say.
  Nominators(const Links& links, const Passage& passage, const std::function<bool(int)>& unheard)
      : passage_(passage) {
    std::set<Stretch> stretches;
    for (int t = passage.read.first; t < passage.read.end; ++t) stretches.insert({t, t + 1});
    for (int t = passage.written.first; t < passage.written.end; ++t)
      stretches.insert({links.reachBack(t), passage.bothWays ? links.reachAhead(t) : links.reachBack(t)});
    for (const Stretch stretch : stretches) {
      if (std::ranges::any_of(std::views::iota(stretch.first, stretch.end), unheard)) continue;
      const bool within = stretch.first >= passage.written.first && stretch.end <= passage.written.end;
      sheets_.emplace_back(links.sheet(stretch), links.columns(stretch), within && stretch.size() == 1);
    }
  }

  /// Among the passage's points. Every written snapshot is sure of its own best few, so that a point which
  /// changes its cluster has links to the new one.
  void nominate(int index, int count, Tally& tally, std::vector<Entry>& entries) const {
    constexpr float kSure = 1e3;
    const int sure = std::clamp(count / 2 / passage_.written.size(), 1, 8);
    for (const auto& [sheet, columns, written] : sheets_) {
      const int column = columns[passage_.points[index]];
      if (column < 0) continue;
      for (SparseMatrix::InnerIterator link(sheet.neighbours, column); link; ++link) {
        const int other = passage_.indices[sheet.points[link.index()]];
        if (other < 0) continue;
        tally[other] += link.value();
        if (written) entries.push_back({other, link.value()});
      }
      const auto chosen = entries.begin() + std::min<std::ptrdiff_t>(sure, std::ssize(entries));
      std::ranges::partial_sort(entries, chosen, std::greater(), &Entry::value);
      for (const Entry& entry : std::span(entries.begin(), chosen)) tally[entry.row] += kSure;
      entries.clear();
    }
    tally.moveTo(entries);
    keepStrongest(entries, count);
  }

 private:
  struct Sheet {
    const LinkSheet& sheet;
    const std::vector<int>& columns;
    bool written;
  };

  const Passage& passage_;
  std::vector<Sheet> sheets_;
};

void chooseCandidates(const Links& links, Passage& passage) {
  const Stretch written = passage.written;
  std::vector<int> present(links.identities());
  for (int t = written.first; t < written.end; ++t) {
    for (const int point : links.sheet({t, t + 1}).points) present[point] = 1;
  }
  for (int point = 0; point < links.identities(); ++point) {
    if (present[point] != 0) passage.points.push_back(point);
  }
  const LinkEvidence& evidence = links.evidence();
  const int drawn = evidence.walkedLinks + evidence.farLinks;
  passage.indices = columnsByIdentity(passage.points, links.identities());
  const int size = static_cast<int>(passage.points.size());
  const Nominators nominators(links, passage, [](int) { return false; });
  const SparseMatrix near = buildColumns(size, [&] {
    return [&, tally = Tally(size)](int index, std::vector<Entry>& entries) mutable {
      nominators.nominate(index, kLinks - drawn, tally, entries);
    };
  });

  passage.candidates.setConstant(kLinks, near.cols(), -1);
  for (int index = 0; index < near.cols(); ++index) {
    const int point = passage.points[index];
    const std::span<int, kLinks> candidates(passage.candidates.col(index).data(), kLinks);
    int have = 0;
    for (SparseMatrix::InnerIterator link(near, index); link; ++link)
      candidates[have++] = passage.points[link.index()];
    Random random(point, written.first);
    const auto walk = [&] {
      int at = index;
      for (int steps = 2 + random.below(4); steps > 0; --steps) at = randomNeighbour(near, at, random);
      return passage.points[at];
    };
    // From the snapshots in turn, so that a short track has far links while it lasts.
    auto anyBeside = [&, t = random.below(written.size())] mutable {
      do t = (t + 1) % written.size();
      while (links.columns({written.first + t, written.first + t + 1})[point] < 0);
      const std::vector<int>& points = links.sheet({written.first + t, written.first + t + 1}).points;
      return points[random.below(static_cast<int>(points.size()))];
    };
    for (int attempt = 0; attempt < 3 * drawn && have < kLinks; ++attempt) {
      const bool walking = have < kLinks - evidence.farLinks && attempt < 2 * evidence.walkedLinks;
      const int other = walking ? walk() : anyBeside();
      if (other != point && !std::ranges::contains(candidates, other)) candidates[have++] = other;
    }
    std::ranges::sort(candidates);
  }
}

}  // namespace

LinkTile tileWithout(const Links& links, const Passage& passage, int index,
                     const std::function<bool(int)>& unheard) {
  Tally tally(static_cast<int>(passage.points.size()));
  std::vector<Entry> entries;
  Nominators(links, passage, unheard).nominate(index, kLinks, tally, entries);
  LinkTile tile{LinkTile::Ends::Constant(passage.points[index])};
  for (int link = 0; link < std::ssize(entries); ++link) tile.to[link] = passage.points[entries[link].row];
  return tile;
}

std::vector<Passage> passagesOf(const Links& links, int snapshots, int known, bool memory,
                                const Monitor& monitor) {
  const int margin = memory ? links.evidence().margin : 0;
  const int together = memory ? known : 0;
  const int count = (together + kLongestPassage - 1) / kLongestPassage;
  std::vector<Passage> passages;
  for (int i = 0; i < count; ++i) {
    const Stretch written{i * known / count, (i + 1) * known / count};
    const Stretch read{std::max(0, written.first - margin), std::min(known, written.end + margin)};
    passages.push_back({written, read, known > 1});
  }
  for (int t = together; t < snapshots; ++t)
    passages.push_back({{t, t + 1}, {std::max(0, t - 2 * margin), t + 1}});
  parallelFor(static_cast<int>(passages.size()), [&](int i) {
    monitor.checkStop();
    chooseCandidates(links, passages[i]);
  });
  return passages;
}

}  // namespace escm::core

#pragma once

#include <array>
#include <functional>
#include <map>
#include <memory>
#include <span>
#include <string_view>

#include "core/features/problem.h"
#include "core/features/windows.h"

// What is known of pairs of points through time: all that the link network reads.
namespace escm::core {

/// Links are worked on this many at a time, and each point has this many candidates.
inline constexpr int kLinks = 32;
using LinkValues = Eigen::Array<float, kLinks, 1>;
/// A row for each link of a tile.
using LinkTable = Eigen::Matrix<float, kLinks, Eigen::Dynamic>;

/// Some pairs of points; -1 where there is none.
struct LinkTile {
  using Ends = Eigen::Array<int, kLinks, 1>;
  Ends from = Ends::Constant(-1);
  Ends to = Ends::Constant(-1);
};

/// Consecutive snapshots.
struct Stretch {
  int first = 0;
  int end = 0;

  int size() const { return end - first; }
  auto operator<=>(const Stretch&) const = default;
};

/// The evidence of one stretch.
class LinkSheet {
 public:
  virtual ~LinkSheet() = default;
  /// Writes a column for each channel. The tile holds columns of this sheet, and no -1.
  virtual void describe(const LinkTile& tile, Eigen::Ref<LinkTable> evidence) const = 0;

  /// As those of a Snapshot. The neighbours are the nominees for each point's candidates.
  std::vector<int> points;
  SparseMatrix neighbours;
};

struct LinkChannel {
  std::string_view name;
  /// Whether a person who follows a link is shown it.
  bool shown = false;
};

/// In saved networks, so the numbers must stay.
enum class LinkSubject { Values = 0, Tracks = 1 };

/// How the links of one kind of data are described.
struct LinkEvidence {
  LinkSubject subject;
  std::span<const LinkChannel> channels;
  /// It may look at the `knowable` snapshots, and at no others.
  std::unique_ptr<LinkSheet> (*sheet)(const Windows&, const Problem&, Stretch, Stretch knowable,
                                      const Monitor&);
  /// Over 1, a link is also described over this many snapshots, which end at the present one.
  int reach = 1;
  /// The snapshots that are read to either side of those whose coefficients are written.
  int margin = 0;
  /// Of a point's candidates, those that a short walk leads to, and those drawn from all points.
  int walkedLinks = 0;
  int farLinks = 0;
  /// A channel that weighs the coefficients directly, if any.
  std::optional<int> likeness{};
  /// Whether a point and its negative are the same.
  bool signless = false;
  /// Whether the values to cut are those of all the snapshots read, and not of the present one alone.
  bool series = false;

  /// Far links say which groups belong apart, so the log-odds can judge a whole partition and count its
  /// clusters.
  bool judgesWholeCuts() const { return farLinks > 0; }
  int inputs() const { return static_cast<int>(channels.size()) * (reach > 1 ? 2 : 1); }
};

/// The evidence for a tile of links, in the order in which it is read: forward through the snapshots, and
/// then perhaps back.
struct TileEvidence {
  struct Step {
    /// The first column of the snapshot's own sheet, and that of its reach or -1.
    int own;
    int reach;
  };
  /// Sheet by sheet, with zeros where an end is absent.
  LinkTable sheets;
  std::vector<Step> steps;
  /// For each sheet, whether it is a reach.
  std::vector<bool> reaches;
  int channels = 0;
  int snapshots = 0;

  bool bothWays() const { return std::ssize(steps) > snapshots; }
  /// 1 where both ends are present in this snapshot of those read, and otherwise 0.
  LinkValues present(int snapshot) const { return sheets.col(steps[snapshot].own); }
};

/// Every sheet that a run reads.
class Links {
 public:
  /// A snapshot that is not known at the start shapes no earlier one. Without `memory`, none shapes any
  /// other.
  Links(const LinkEvidence& evidence, const Windows& windows, const Problem& problem, bool memory,
        const Monitor& monitor);

  const LinkEvidence& evidence() const { return evidence_; }
  int identities() const { return identities_; }
  const LinkSheet& sheet(Stretch stretch) const { return *sheets_.at(stretch).sheet; }
  /// Each identity's column in a sheet, or -1.
  const std::vector<int>& columns(Stretch stretch) const { return sheets_.at(stretch).columns; }
  /// The stretch that describes snapshot t to a reader who comes from the past, or from the future.
  Stretch reachBack(int t) const { return {std::max(0, t + 1 - reach_), t + 1}; }
  Stretch reachAhead(int t) const { return {t, std::clamp(known_, t + 1, t + reach_)}; }

  /// The tile holds identities.
  void read(const LinkTile& tile, Stretch snapshots, bool bothWays, TileEvidence& evidence) const;

 private:
  struct IndexedSheet {
    std::unique_ptr<LinkSheet> sheet;
    std::vector<int> columns;
  };

  LinkEvidence evidence_;
  int identities_;
  int known_;
  int reach_;
  std::map<Stretch, IndexedSheet> sheets_;
};

}  // namespace escm::core

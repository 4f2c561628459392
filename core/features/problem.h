#pragma once

#include <memory>
#include <vector>

#include "core/cluster/partition.h"
#include "core/data/dataset.h"

namespace escm::core {

class Links;

/// The points present in one window, as a method sees them.
struct Snapshot {
  /// The identity of each column, rising. Identities follow the data's values, never the file's order.
  std::vector<int> points;
  /// D x n, in unit columns. D is the same in every snapshot.
  Matrix features;
  /// The measurements with no more done to them than scaling, for k-means and for methods that make their
  /// own features. Images keep their grey levels.
  Matrix plain;
  /// Column j holds how alike point j and its likeliest neighbours are, from 0 to 1. Empty unless the recipe
  /// links neighbours. The affinity raises it to the fourth power.
  SparseMatrix neighbours;
  /// With the neighbours: rank x n, the factor of a weak similarity between all pairs.
  Matrix background;
  int clusters = 0;
  /// Set if the points fill a continuum, as water does. Its graph has no narrow places to cut at, so k-means
  /// cuts the values after this walk on it.
  std::optional<Walk> walk{};

  int size() const { return static_cast<int>(points.size()); }
};

/// For each identity, its place among these points, or -1.
inline std::vector<int> columnsByIdentity(const std::vector<int>& points, int identities) {
  std::vector<int> columns(identities, -1);
  for (int column = 0; column < std::ssize(points); ++column) columns[points[column]] = column;
  return columns;
}

/// For each column of one snapshot, the same point's column in another, or -1.
inline std::vector<int> columnsIn(const Snapshot& other, const Snapshot& snapshot) {
  std::vector<int> columns(snapshot.size(), -1);
  for (int column = 0, there = 0; column < snapshot.size(); ++column) {
    while (there < other.size() && other.points[there] < snapshot.points[column]) ++there;
    if (there < other.size() && other.points[there] == snapshot.points[column]) columns[column] = there;
  }
  return columns;
}

/// What every method is given.
struct Problem {
  std::vector<Snapshot> snapshots;
  /// The data set's index of each identity.
  std::vector<int> origin;
  /// What was decided or left out in making it, as sentences for the user.
  std::vector<std::string> notes{};
  /// Set if the recipe has a link network.
  std::shared_ptr<const Links> links{};

  int pointCount() const { return static_cast<int>(origin.size()); }
};

}  // namespace escm::core

#pragma once

#include <optional>
#include <string>
#include <vector>

namespace escm {

inline constexpr int kNoPoint = -1;

/// What the colours of points stand for.
enum class Show { Clusters, Truth, Confidence, Errors, Disagreement, Change, Field };

/// How a snapshot is drawn, in a pane or a figure.
struct Look {
  Show show = Show::Clusters;
  /// The channel of Show::Field.
  int channel = 0;
  /// The channels along a table's axes; the leading principal components where unset.
  std::optional<int> xChannel{};
  std::optional<int> yChannel{};
  /// Whether the tracks' y runs up the picture.
  bool flipY = false;
  /// By label; a missing or empty name is "Class 3" on a grid and "Cluster 3" elsewhere.
  std::vector<std::string> classNames{};

  bool operator==(const Look&) const = default;
};

}  // namespace escm

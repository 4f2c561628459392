#pragma once

#include <QImage>
#include <memory>

#include "core/data/result.h"
#include "ui/common/look.h"
#include "ui/plot/key.h"

namespace escm::ui {

/// One moment of a data set, and how to draw it. Cheap to copy.
struct PaneContent {
  /// Null for a bare map of the world.
  std::shared_ptr<const Dataset> dataset{};
  /// Null before a run: points are then plain, unless the truth or a field is shown.
  std::shared_ptr<const Result> result{};
  /// The result to disagree with.
  std::shared_ptr<const Result> other{};
  /// The frame or time step. The snapshot shown is the one that holds it, or the nearest.
  int step = 0;
  Look look{};
  /// The picture under tracks, stretched over their frame.
  QImage backdrop{};
  /// The heading of exported pictures, such as the method's title.
  QString title{};

  /// The step that gains and losses are counted from.
  int since = 0;
  /// Whether the pane keeps to a date of its own, which it must then name.
  bool ownDate = false;
  /// Whether the window's legend is missing, so that the pane needs its own key even for clusters.
  bool ownKey = false;

  /// Null without a result.
  const SnapshotResult* snapshot() const;
  /// The snapshot's steps, or the one step if there is no result.
  StepRange steps() const;
};

/// The colour of every point of a PaneContent, for flat and 3-D views alike.
struct Colouring {
  /// Transparent for a point that is absent.
  std::vector<QRgb> colours;
  /// The cluster or class that gives a point its shape and its place in a gallery; kNoLabel for none.
  Labels groups;
  /// Mistaken, disputed or changed points, rising.
  std::vector<int> marked;
  /// Whether a map draws the boundaries of the groups, which the colours do not show.
  bool outlined = false;
  Key key;
  /// "12 of 307 wrong", or why there is nothing to show.
  QString remark;
};

Colouring colouringOf(const PaneContent& content, const Theme& theme);

/// A swatch for each of a result's clusters.
Key clusterKey(const Dataset& dataset, int clusters, const std::vector<std::string>& names);

}  // namespace escm::ui

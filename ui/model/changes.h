#pragma once

#include <QFlags>

namespace escm::ui {

/// What has changed in the Workspace. Views gather these, and refresh once for all.
enum class Change {
  Data = 1 << 0,       ///< Another data set, or none. It comes with every other flag.
  Results = 1 << 1,    ///< What a pane shows: a new run, a preview, an earlier run, the truth.
  Loss = 1 << 2,       ///< Another epoch of training.
  Step = 1 << 3,       ///< The frame or time step.
  Snapshot = 1 << 4,   ///< The step has moved into another snapshot of either pane.
  Overlay = 1 << 5,    ///< What colours the points, the plotted features, or the flip.
  Hover = 1 << 6,      ///< The point under the mouse.
  Pick = 1 << 7,       ///< The point that was clicked.
  Brush = 1 << 8,      ///< The selected points.
  Section = 1 << 9,    ///< The line drawn on the map.
  Names = 1 << 10,     ///< The names of the classes.
  Viewport = 1 << 11,  ///< The zoom that the panes share.
  Backdrop = 1 << 12,  ///< The picture under the tracks.
  Theme = 1 << 13,     ///< Light or dark; the application's palette is already set.
  Layout = 1 << 14,    ///< The open view, 2-D or 3-D, the mouse tool, playback.
};
Q_DECLARE_FLAGS(Changes, Change)
Q_DECLARE_OPERATORS_FOR_FLAGS(Changes)

inline constexpr Changes kEverything = Changes::fromInt(~0);

}  // namespace escm::ui

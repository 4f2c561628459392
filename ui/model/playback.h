#pragma once

#include <QTimer>
#include <vector>

#include "ui/model/workspace.h"

namespace escm::ui {

/// The steps at which the picture changes: every frame of tracks, and otherwise the start of each snapshot.
std::vector<int> playbackStops(const Workspace& workspace);

/// The index of the stop that the present step belongs to.
int currentStop(const Workspace& workspace, const std::vector<int>& stops);

void moveByStops(Workspace& workspace, int count);

/// A pace at which the eye can follow: faster for longer sequences.
double stopsPerSecond(const Workspace& workspace);

/// Moves time on, round and round, while the workspace is playing.
class Playback : public QObject {
 public:
  /// Time stands still while `waiting` says that the present step's picture is on its way.
  Playback(Workspace& workspace, std::function<bool()> waiting);

 private:
  QTimer timer_;
};

}  // namespace escm::ui

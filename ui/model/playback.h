#pragma once

#include <QTimer>
#include <vector>

#include "ui/model/backdrop.h"

namespace escm {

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
  Playback(Workspace& workspace, const Backdrop& backdrop);

 private:
  QTimer timer_;
};

}  // namespace escm

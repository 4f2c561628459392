#pragma once

#include "core/features/problem.h"
#include "core/features/windows.h"

// How one window of each kind of data becomes a snapshot. `dimension` is the number of feature rows.
namespace escm {

/// Each channel's mean and deviation.
struct ChannelScale {
  Vector mean;
  Vector deviation;
};

/// Section IV-C: the leading right singular vectors of positions in about [-1, 1].
Snapshot paperTracks(const Window& window, const TrackGeometry& geometry, int dimension);
Snapshot tunedTracks(Window window, int dimension, int stream, const Monitor& monitor);

/// Section IV-E: standardised values in unit columns.
Snapshot paperMeasurements(const Window& window, const ChannelScale& scale, int dimension);
/// Standardised values among which near points belong together; see Snapshot::continuous.
Snapshot compactMeasurements(const Window& window, const ChannelScale& scale, int dimension, bool continuous,
                             const Monitor& monitor);

/// Images in unit columns, with their grey levels kept beside them.
Snapshot pixelDirections(const Window& window);
/// Values as they are, in unit columns.
Snapshot plainDirections(Window window, int dimension);
/// The same with neighbours by correlation, for points that lie in subspaces.
Snapshot subspaceDirections(const Window& window, int dimension, const Monitor& monitor);

}  // namespace escm

#pragma once

#include "core/features/windows.h"

namespace escm::core {

/// Continues each track beyond the frames in which it was seen, the way the most similar complete tracks go
/// on. Straight continuations miss the camera's jolts, and tracks with the same gap would then look alike.
/// Positions must be of about unit size.
void completeTracks(Window& window, const Monitor& monitor);

}  // namespace escm::core

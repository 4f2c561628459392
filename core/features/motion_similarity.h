#pragma once

#include "core/features/windows.h"

namespace escm {

/// How alike the motions of tracks are, by the ordered residual kernel (Chin, Wang and Suter 2009): small
/// groups of nearby tracks propose motions between two frames, each track prefers those that explain it
/// best, and two tracks are alike if they prefer the same ones. It needs no noise level, holds under
/// perspective, and takes a track that is seen in only two frames.
///
/// `window` holds positions of about unit size, and `features` their whitened subspace coordinates.
SparseMatrix motionNeighbours(const Window& window, const Matrix& features, int stream,
                              const Monitor& monitor);

}  // namespace escm

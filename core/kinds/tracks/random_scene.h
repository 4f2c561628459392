#pragma once

#include "core/data/dataset.h"

namespace escm::core {

/// Labelled tracks of a simulated scene, with a tracker's faults. The built-in network learned from these
/// alone.
Dataset randomScene(int seed);

}  // namespace escm::core

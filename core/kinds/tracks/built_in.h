#pragma once

#include "core/methods/link/link_network.h"

namespace escm::core {

/// The link network for tracks, as trained on simulated scenes. docs/methods.md says how to remake it.
const LinkNetwork& builtInNetwork();

}  // namespace escm::core

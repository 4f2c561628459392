#pragma once

#include "core/features/links.h"

namespace escm::core {

/// Links between tracks, described by how alike they move. A saved network depends on every detail of it.
extern const LinkEvidence kLinksByMotion;

}  // namespace escm::core

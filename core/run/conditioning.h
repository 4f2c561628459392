#pragma once

#include "core/methods/recipe.h"

namespace escm::core {

/// Turns windows into what methods see. Nothing that a snapshot may not know (see Recipe::known) shapes it.
Problem condition(const Windows& windows, const Recipe& recipe, const Monitor& monitor);

}  // namespace escm::core

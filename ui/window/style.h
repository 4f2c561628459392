#pragma once

namespace escm::ui {

/// Gives the whole application its light or dark look.
void applyStyle(bool dark);

}  // namespace escm::ui

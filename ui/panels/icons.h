#pragma once

#include <QIcon>

namespace escm::ui {

enum class Glyph {
  Open,
  Save,
  Export,
  Play,
  Pause,
  Stop,
  Earlier,
  Later,
  Pan,
  Brush,
  Section,
  Fit,
  Flip,

  Close,
  Tick,
  Folded,
  Unfolded,
};

/// Drawn from lines, so it is sharp at any size and follows the theme.
QIcon iconOf(Glyph glyph);

}  // namespace escm::ui

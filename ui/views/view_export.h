#pragma once

#include "ui/plot/picture.h"
#include "ui/views/view.h"

namespace escm::ui {

/// The view as it is on the screen, less its controls. Plots are vectors in a PDF.
Picture pictureOf(View& view, PictureFormat format, bool simulated);

}  // namespace escm::ui

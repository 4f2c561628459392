#pragma once

#include <vector>

#include "core/data/result.h"
#include "ui/common/look.h"
#include "ui/plot/picture.h"

namespace escm::ui {

/// The figure of writeFigure, for a window that saves it on another thread.
Picture figurePicture(PictureFormat format, const Dataset& dataset, const std::vector<const Result*>& results,
                      const Look& look = {});

}  // namespace escm::ui

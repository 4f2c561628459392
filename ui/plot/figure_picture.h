#pragma once

#include <vector>

#include "core/data/result.h"
#include "ui/plot/picture.h"
#include "ui/plot/show.h"

namespace escm {

/// The figure of writeFigure, for a window that saves it on another thread.
Picture figurePicture(PictureFormat format, const Dataset& dataset, const std::vector<const Result*>& results,
                      const Look& look = {});

}  // namespace escm

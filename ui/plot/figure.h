#pragma once

#include <filesystem>
#include <vector>

#include "core/data/result.h"
#include "ui/common/look.h"

namespace escm::ui {

/// Writes every snapshot as a panel of one figure, as .png or vector .pdf: one result, or two together
/// (the paper's Figure 3). It needs no display, and starts Qt if nothing has; call it on the main thread.
/// The file appears whole or not at all. Throws Error.
void writeFigure(const std::filesystem::path& file, const Dataset& dataset,
                 const std::vector<const Result*>& results, const Look& look = {});

}  // namespace escm::ui

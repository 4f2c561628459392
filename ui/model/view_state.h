#pragma once

#include "core/io/workspace/saved_work.h"
#include "ui/model/workspace.h"

namespace escm::ui {

io::SavedView viewOf(const Workspace& workspace);

/// Leaves out whatever does not fit the open data.
void restoreView(Workspace& workspace, const io::SavedView& view);

}  // namespace escm::ui

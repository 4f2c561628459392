#pragma once

#include "core/io/workspace/saved_work.h"
#include "ui/model/workspace.h"

namespace escm {

SavedView viewOf(const Workspace& workspace);

/// Leaves out whatever does not fit the open data.
void restoreView(Workspace& workspace, const SavedView& view);

/// Whether the data has what the overlay needs.
bool overlaySuits(Overlay overlay, const Dataset& dataset);

}  // namespace escm

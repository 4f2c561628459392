#pragma once

#include <string>

#include "ui/window/writer.h"

namespace escm::ui {

/// Records the two flat panes, side by side, from the first stop to the last. The window stays free to use.
void writePlayback(Writer& writer, const Workspace& workspace, const std::string& file);

}  // namespace escm::ui

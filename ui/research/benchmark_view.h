#pragma once

#include <filesystem>
#include <vector>

#include "ui/model/session.h"
#include "ui/views/view.h"

namespace escm {

/// A table of a collection's sequences. It scores both sides' settings on each in the background, sorts by
/// any column, and opens a sequence with a click.
ViewSpec benchmarkView(Session& session, std::vector<std::filesystem::path> sequences);

}  // namespace escm

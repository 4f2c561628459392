#pragma once

#include "ui/model/session.h"
#include "ui/views/view.h"

namespace escm::ui {

/// A table of the open collection's sequences. It scores both sides' settings on each in the background,
/// sorts by any column, and opens a sequence with a click.
ViewSpec benchmarkView(Session& session);

}  // namespace escm::ui

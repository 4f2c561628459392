#pragma once

#include "ui/model/session.h"
#include "ui/views/view.h"

namespace escm::ui {

/// Runs one side's method at several values of one setting, and draws how good each run is.
ViewSpec sweepView(Session& session);

}  // namespace escm::ui

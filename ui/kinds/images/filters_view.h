#pragma once

#include "ui/views/view.h"

namespace escm::ui {

View* makeFiltersView(Workspace& workspace);

}  // namespace escm::ui

#pragma once

#include "ui/views/view.h"

namespace escm::ui {

ViewSpec tsViewSpec();
ViewSpec profilesViewSpec();
ViewSpec sectionViewSpec();
ViewSpec censusViewSpec();
ViewSpec seriesViewSpec();
ViewSpec namesViewSpec();

}  // namespace escm::ui

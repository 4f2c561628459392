#pragma once

#include "ui/views/view.h"

namespace escm::ui {

ViewSpec tsViewSpec();
ViewSpec profilesViewSpec();
ViewSpec sectionViewSpec();
ViewSpec censusViewSpec();
ViewSpec trendsViewSpec();
ViewSpec anomaliesViewSpec();
ViewSpec classCountViewSpec();
ViewSpec seriesViewSpec();
ViewSpec namesViewSpec();

}  // namespace escm::ui

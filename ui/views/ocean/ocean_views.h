#pragma once

#include <vector>

#include "ui/views/view.h"

namespace escm {

/// The views of ocean grids, in the order of their tabs.
std::vector<ViewSpec> oceanViews();

ViewSpec tsViewSpec();
ViewSpec profilesViewSpec();
ViewSpec sectionViewSpec();
ViewSpec censusViewSpec();
ViewSpec seriesViewSpec();
ViewSpec namesViewSpec();

}  // namespace escm

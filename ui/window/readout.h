#pragma once

#include <QStringList>

#include "ui/model/workspace.h"

namespace escm::ui {

/// Where a point is, what it measures and how a side labels it: "42.5° S 18.5° E", "3.4 °C", "Class 2", ...
QStringList pointReadout(const Workspace& workspace, Side side, int point);

}  // namespace escm::ui

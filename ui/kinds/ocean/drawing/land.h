#pragma once

#include <QPainter>
#include <QTransform>

#include "ui/plot/theme.h"

namespace escm::ui {

/// Paints Natural Earth's land and coasts over a view given in degrees, whose longitudes may be of any turn.
void paintLand(QPainter& painter, const QRectF& view, const QTransform& toPixels, const Theme& theme);

}  // namespace escm::ui

#pragma once

#include <qcustomplot.h>

#include <optional>

#include "ui/plot/theme.h"

namespace escm::ui {

/// Between the coordinates of a rectangle's bottom and left axes and pixels.
QPointF toPixel(const QCPAxisRect* rect, QPointF coordinates);
QPointF toCoordinates(const QCPAxisRect* rect, QPointF pixel);

void styleAxis(QCPAxis* axis, const Theme& theme, const QFont& font);

/// The rectangle's legend, in its top right corner; made on first use.
QCPLegend* legendOf(QCPAxisRect* rect, const Theme& theme, const QFont& font);

/// Ticks at whole numbers only.
void countAlong(QCPAxis* axis);

/// Ticks such as 40° S, for latitude on an upright axis and longitude on a level one.
void degreesAlong(QCPAxis* axis);

/// Sets a range with a little room at each end, even if the ends are equal.
void setPaddedRange(QCPAxis* axis, double low, double high);

/// Shows all of the curves along this axis, and `atLeast`. Values that span many powers of ten get a
/// logarithmic scale.
void fitToCurves(QCPAxis* axis, std::optional<QCPRange> atLeast = {});

/// "42.5° S", and "18.5° E" for any turn of longitude.
QString latitudeText(double degrees);
QString longitudeText(double degrees);

}  // namespace escm::ui

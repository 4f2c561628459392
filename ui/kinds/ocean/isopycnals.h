#pragma once

#include "ui/plot/plot_widget.h"

namespace escm::ui {

/// Lines of equal potential density across axes of salinity and potential temperature, at round values.
void paintIsopycnals(QPainter& painter, const QCPAxisRect* rect, const Theme& theme);

/// Their values, where they leave the axes, to be drawn over the points.
void paintIsopycnalLabels(QPainter& painter, const QCPAxisRect* rect, const Theme& theme);

}  // namespace escm::ui

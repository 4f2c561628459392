#pragma once

#include <QIcon>
#include <QPainter>
#include <span>

namespace escm::ui {

/// A point to draw. A cluster's shape is its label, so clusters differ without colour too.
struct Marker {
  QPointF centre;
  QRgb colour = 0;
  int shape = 0;
};

/// Paths in a PDF, and otherwise stamps, which are quick by the ten thousand. A transparent outline is none.
void paintMarkers(QPainter& painter, std::span<const Marker> markers, double radius, QRgb outline = 0);

/// A radius in pixels at which this many points stay apart in this area.
double markerRadius(int points, QSizeF area);

/// For legends and lists: a cluster's marker, or a square patch of its colour.
QIcon clusterIcon(int label, bool shaped);

}  // namespace escm::ui

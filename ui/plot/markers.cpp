#include "ui/plot/markers.h"

#include <QHash>
#include <QPainterPath>
#include <algorithm>
#include <cmath>
#include <numbers>

#include "ui/plot/picture.h"
#include "ui/plot/theme.h"

namespace escm::ui {
namespace {

// Coprime with the palette's cycles, so that clusters of like colour differ in shape.
constexpr int kShapeCount = 7;

/// Corners at equal angles, at two radii in turn.
QPainterPath starPath(int corners, double outer, double inner, double degrees) {
  QPolygonF polygon;
  for (int i = 0; i < corners; ++i) {
    const double angle = (degrees / 180 + 2.0 * i / corners) * std::numbers::pi;
    polygon << QPointF(std::sin(angle), -std::cos(angle)) * (i % 2 == 0 ? outer : inner);
  }
  QPainterPath path;
  path.addPolygon(polygon);
  path.closeSubpath();
  return path;
}

/// Each has about the area of a disc of this radius.
QPainterPath markerPath(int shape, double radius) {
  switch (shape % kShapeCount) {
    case 1:
      return starPath(4, 1.25 * radius, 1.25 * radius, 45);
    case 2:
      return starPath(3, 1.45 * radius, 1.45 * radius, 0);
    case 3:
      return starPath(4, 1.3 * radius, 1.3 * radius, 0);
    case 4:
      return starPath(3, 1.45 * radius, 1.45 * radius, 180);
    case 5:
      return starPath(10, 1.5 * radius, 0.75 * radius, 0);
    case 6:
      return starPath(8, 1.5 * radius, 0.7 * radius, 45);
    default:
      QPainterPath disc;
      disc.addEllipse(QPointF(), radius, radius);
      return disc;
  }
}

void paintMarkerPath(QPainter& painter, const Marker& marker, double radius, QRgb outline) {
  painter.setRenderHint(QPainter::Antialiasing);
  // An opaque pen, as Qt writes any other to a PDF as a filled shape, at many times the cost.
  const QColor edge = mixed(marker.colour, outline, qAlpha(outline) / 255.0);
  painter.setPen(qAlpha(outline) == 0 ? QPen(Qt::NoPen) : QPen(edge, 0.7));
  painter.setBrush(QColor::fromRgba(marker.colour));
  painter.drawPath(markerPath(marker.shape, radius).translated(marker.centre));
}

}  // namespace

void paintMarkers(QPainter& painter, std::span<const Marker> markers, double radius, QRgb outline) {
  painter.save();
  // A few markers are worth placing between pixels.
  if (paintsVectors(painter) || markers.size() < 64) {
    for (const Marker& marker : markers) paintMarkerPath(painter, marker, radius, outline);
  } else {
    const double scale = deviceScale(painter);
    const int half = static_cast<int>(std::ceil((1.5 * radius + 1) * scale));
    const QPointF middle = QPointF(half, half) / scale;
    QHash<std::pair<QRgb, int>, QImage> stamps;
    painter.setRenderHints(QPainter::Antialiasing | QPainter::SmoothPixmapTransform, false);
    for (const Marker& marker : markers) {
      QImage& stamp = stamps[{marker.colour, marker.shape % kShapeCount}];
      if (stamp.isNull()) {
        stamp = clearImage(QSizeF(2 * middle.x(), 2 * middle.y()), scale);
        QPainter stamper(&stamp);
        paintMarkerPath(stamper, {middle, marker.colour, marker.shape}, radius, outline);
      }
      painter.drawImage(marker.centre - middle, stamp);
    }
  }
  painter.restore();
}

double markerRadius(int points, QSizeF area) {
  const double spacing = std::sqrt(area.width() * area.height() / std::max(points, 1));
  return std::clamp(0.7 + spacing / 9.5, 1.2, 5.0);
}

QIcon clusterIcon(int label, bool shaped) {
  QImage image = clearImage({16, 16}, 3);
  QPainter painter(&image);
  paintMarkerPath(painter, {{8, 8}, clusterColour(label).rgb(), shaped ? label : 1}, shaped ? 5 : 7, 0);
  painter.end();
  return QPixmap::fromImage(image);
}

}  // namespace escm::ui

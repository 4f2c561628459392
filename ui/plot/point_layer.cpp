#include "ui/plot/point_layer.h"

#include <algorithm>
#include <cmath>

namespace escm {

int PointLayer::pointAt(QPointF pixel) const {
  constexpr double kReach = 10;
  double least = kReach * kReach;
  int nearest = kNoPoint;
  for (int point = 0, count = pointCount(); point < count; ++point) {
    const QPointF offset = pixelOf(point) - pixel;
    if (const double distance = QPointF::dotProduct(offset, offset); distance < least) {
      least = distance;
      nearest = point;
    }
  }
  return nearest;
}

std::vector<int> PointLayer::pointsInside(const QPolygonF& outline) const {
  const QRectF bounds = outline.boundingRect() & pointArea();
  std::vector<int> points;
  for (int point = 0, count = pointCount(); point < count; ++point) {
    const QPointF pixel = pixelOf(point);
    if (isShown(pixel) && bounds.contains(pixel) && outline.containsPoint(pixel, Qt::WindingFill)) {
      points.push_back(point);
    }
  }
  return points;
}

std::vector<bool> fadedPoints(const Highlight& highlight, int pointCount) {
  std::vector<bool> faded(pointCount, !highlight.selected.empty());
  for (const int point : highlight.selected) {
    if (point < pointCount) faded[point] = false;
  }
  return faded;
}

QRgb fadedColour(QRgb colour, const Theme& theme) {
  return qAlpha(colour) == 0 ? 0 : mixed(colour, theme.background.rgb(), 0.78);
}

void paintPoints(QPainter& painter, const PointLayer& layer, std::span<const QRgb> colours,
                 std::span<const int> shapes, const Highlight& highlight, const Theme& theme) {
  const std::vector<bool> faded = fadedPoints(highlight, layer.pointCount());
  const QRectF reach = layer.pointArea().adjusted(-8, -8, 8, 8);
  std::vector<Marker> behind;
  std::vector<Marker> inFront;
  for (int point = 0; point < std::ssize(colours); ++point) {
    const QPointF pixel = layer.pixelOf(point);
    if (qAlpha(colours[point]) == 0 || !isShown(pixel) || !reach.contains(pixel)) continue;
    const QRgb colour = faded[point] ? fadedColour(colours[point], theme) : colours[point];
    const int shape = shapes.empty() ? 0 : std::max(shapes[point], 0);
    (faded[point] || colour == theme.muted.rgb() ? behind : inFront).push_back({pixel, colour, shape});
  }
  const double radius = markerRadius(static_cast<int>(behind.size() + inFront.size()), reach.size());
  const QRgb outline = radius < 2.2 ? 0 : qRgba(10, 14, 20, 170);
  paintMarkers(painter, behind, radius);
  paintMarkers(painter, inFront, radius, outline);
}

void paintRing(QPainter& painter, QPointF centre, double radius, const QColor& colour, const Theme& theme) {
  painter.setRenderHint(QPainter::Antialiasing);
  painter.setBrush(Qt::NoBrush);
  for (const QPen& pen : {QPen(theme.background, 3.6), QPen(colour, 1.6)}) {
    painter.setPen(pen);
    painter.drawEllipse(centre, radius, radius);
  }
}

}  // namespace escm

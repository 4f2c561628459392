#include "ui/plot/point_layer.h"

#include <algorithm>
#include <cmath>

namespace escm::ui {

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

std::vector<QRgb> fadedOutside(const Highlight& highlight, std::vector<QRgb> colours, const Theme& theme) {
  const std::vector<bool> faded = fadedPoints(highlight, static_cast<int>(colours.size()));
  for (std::size_t point = 0; point < colours.size(); ++point) {
    if (faded[point] && colours[point] != 0)
      colours[point] = mixed(colours[point], theme.background.rgb(), 0.78);
  }
  return colours;
}

void paintPoints(QPainter& painter, const PointLayer& layer, std::span<const QRgb> colours,
                 std::span<const int> shapes, const Highlight& highlight, const Theme& theme) {
  const std::vector<QRgb> shown = fadedOutside(highlight, {colours.begin(), colours.end()}, theme);
  const QRectF reach = layer.pointArea().adjusted(-8, -8, 8, 8);
  std::vector<Marker> behind;
  std::vector<Marker> inFront;
  for (int point = 0; point < std::ssize(colours); ++point) {
    const QPointF pixel = layer.pixelOf(point);
    if (qAlpha(colours[point]) == 0 || !isShown(pixel) || !reach.contains(pixel)) continue;
    const QRgb colour = shown[point];
    const int shape = shapes.empty() ? 0 : std::max(shapes[point], 0);
    (colour != colours[point] || colour == theme.muted.rgb() ? behind : inFront)
        .push_back({pixel, colour, shape});
  }
  const double radius = markerRadius(static_cast<int>(behind.size() + inFront.size()), reach.size());
  const QRgb outline = theme.dark ? qRgba(255, 255, 255, 90) : qRgba(10, 14, 20, 140);
  paintMarkers(painter, behind, radius);
  paintMarkers(painter, inFront, radius, radius < 1.8 ? 0 : outline);
}

void paintExpressers(QPainter& painter, const PointLayer& layer, const SparseMatrix& coefficients, int point,
                     const Theme& theme) {
  if (point < 0 || point >= coefficients.cols() || !isShown(layer.pixelOf(point))) return;
  float strongest = 0;
  for (SparseMatrix::InnerIterator entry(coefficients, point); entry; ++entry) {
    strongest = std::max(strongest, std::abs(entry.value()));
  }
  painter.setRenderHint(QPainter::Antialiasing);
  // Every pale edge goes under every line.
  for (const bool edge : {true, false}) {
    for (SparseMatrix::InnerIterator entry(coefficients, point); entry; ++entry) {
      const QLineF link(layer.pixelOf(point), layer.pixelOf(entry.index()));
      if (entry.value() == 0 || !isShown(link.p2())) continue;
      const double weight = std::abs(entry.value()) / strongest;
      const QColor ink =
          edge ? withAlpha(theme.background, 150) : withAlpha(theme.text, qRound(130 + 125 * weight));
      painter.setPen(QPen(ink, 0.6 + 1.6 * weight + (edge ? 1.6 : 0)));
      painter.setBrush(ink);
      painter.drawLine(link);
      painter.drawEllipse(link.p2(), 1.6, 1.6);
    }
  }
}

void paintRing(QPainter& painter, QPointF centre, double radius, const QColor& colour, const Theme& theme) {
  painter.setRenderHint(QPainter::Antialiasing);
  painter.setBrush(Qt::NoBrush);
  for (const QPen& pen : {QPen(theme.background, 3.6), QPen(colour, 1.6)}) {
    painter.setPen(pen);
    painter.drawEllipse(centre, radius, radius);
  }
}

}  // namespace escm::ui

#include "ui/kinds/ocean/drawing/land.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QPainterPath>
#include <algorithm>
#include <cmath>
#include <vector>

#include "core/data/grid_geometry.h"
#include "ui/plot/resources.h"

namespace escm::ui {
namespace {

/// A closed coast with no jump in longitude. Antarctica's ends a full turn from its start.
struct Coast {
  QPolygonF line;
  QRectF bounds;
};

QPointF jsonPoint(const QJsonValue& pair) {
  return {pair[0].toDouble(), pair[1].toDouble()};
}

/// TopoJSON holds arcs as quantised steps, and rings as lists of arcs, complemented where reversed.
std::vector<Coast> readCoasts(const QString& name) {
  const QJsonDocument topology = QJsonDocument::fromJson(resourceBytes(name));
  const QPointF scale = jsonPoint(topology["transform"]["scale"]);
  const QPointF origin = jsonPoint(topology["transform"]["translate"]);
  const QTransform toDegrees(scale.x(), 0, 0, scale.y(), origin.x(), origin.y());
  const QJsonArray arcs = topology["arcs"].toArray();
  std::vector<Coast> coasts;
  for (const auto& polygon : topology["objects"]["land"]["geometries"][0]["arcs"].toArray()) {
    for (const auto& ring : polygon.toArray()) {
      QPolygonF line;
      for (const auto& reference : ring.toArray()) {
        const int index = reference.toInt();
        const qsizetype start = line.size();
        QPointF position;
        for (const auto& step : arcs[index < 0 ? ~index : index].toArray()) {
          line << toDegrees.map(position += jsonPoint(step));
        }
        if (index < 0) std::reverse(line.begin() + start, line.end());
      }
      for (int i = 1; i < line.size(); ++i) line[i].setX(longitudeNear(line[i].x(), line[i - 1].x()));
      QRectF bounds = line.boundingRect();
      if (bounds.height() == 0) continue;
      if (bounds.width() > 359) bounds.setTop(-90);
      coasts.push_back({line, bounds});
    }
  }
  return coasts;
}

const std::vector<Coast>& coastsFor(double pixelsPerDegree) {
  if (pixelsPerDegree < 3) {
    static const std::vector<Coast> coarse = readCoasts("land/land-110m.json");
    return coarse;
  }
  static const std::vector<Coast> fine = readCoasts("land/land-50m.json");
  return fine;
}

/// Leaves out vertices that lie, with both neighbours, beyond one edge of the view; a PDF would keep them.
QPolygonF trimmedToView(const QPolygonF& line, const QRectF& view) {
  const auto sidesBeyond = [&](QPointF place) {
    return (place.x() < view.left() ? 1 : 0) | (place.x() > view.right() ? 2 : 0) |
           (place.y() < view.top() ? 4 : 0) | (place.y() > view.bottom() ? 8 : 0);
  };
  QPolygonF kept({line.first()});
  for (int i = 1; i + 1 < line.size(); ++i) {
    if ((sidesBeyond(kept.last()) & sidesBeyond(line[i]) & sidesBeyond(line[i + 1])) == 0) kept << line[i];
  }
  return kept << line.last();
}

}  // namespace

void paintLand(QPainter& painter, const QRectF& view, const QTransform& toPixels, const Theme& theme) {
  QPainterPath land;
  QPainterPath shore;
  land.setFillRule(Qt::WindingFill);
  for (const Coast& coast : coastsFor(toPixels.m11())) {
    if (coast.bounds.bottom() < view.top() || coast.bounds.top() > view.bottom()) continue;
    const auto firstTurn = static_cast<int>(std::ceil((view.left() - coast.bounds.right()) / 360));
    for (int turn = firstTurn; coast.bounds.left() + 360 * turn < view.right(); ++turn) {
      QPolygonF line = trimmedToView(coast.line.translated(360 * turn, 0), view);
      shore.addPolygon(toPixels.map(line));
      if (coast.bounds.top() == -90) line << QPointF(line.last().x(), -90) << QPointF(line.first().x(), -90);
      land.addPolygon(toPixels.map(line));
    }
  }
  painter.setRenderHint(QPainter::Antialiasing);
  painter.fillPath(land, theme.land);
  painter.strokePath(shore, QPen(theme.coast, 0.6));
}

}  // namespace escm::ui

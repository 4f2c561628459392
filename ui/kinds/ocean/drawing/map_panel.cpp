#include <QtMath>
#include <algorithm>
#include <cmath>
#include <tuple>

#include "core/kinds/ocean/water.h"
#include "ui/kinds/ocean/drawing/cell_painter.h"
#include "ui/kinds/ocean/drawing/land.h"
#include "ui/plot/panel.h"

namespace escm::ui {
namespace {

/// An equirectangular map, true to scale along its middle latitude.
class MapPanel : public Panel {
 public:
  explicit MapPanel(const GridGeometry* grid)
      : Panel(Axes::Degrees), grid_(grid), extent_(grid ? gridExtent(*grid) : QRectF(-180, -90, 360, 180)) {}

  QRectF extent() const override { return extent_; }
  double aspect() const override { return std::max(std::cos(qDegreesToRadians(extent_.center().y())), 0.2); }
  bool wraps() const override { return extent_.width() > 359.9; }

  int pointAt(QPointF pixel) const override {
    const QPointF offset = (pixel - pointArea().topLeft()) * std::get<double>(drawnFor_);
    const int point = cells_.pointAt({qFloor(offset.x()), qFloor(offset.y())});
    return point != kNoPoint && colouring().colours[point] != 0 ? point : kNoPoint;
  }

 protected:
  void setUpAxes(QCPAxisRect& rect) const override {
    for (QCPAxis* axis : rect.axes(QCPAxis::atLeft | QCPAxis::atBottom)) {
      degreesAlong(axis);
      axis->setBasePen(Qt::NoPen);
      axis->grid()->setLayer("axes");
      axis->grid()->setPen(QPen(withAlpha(theme().text, 45), 0.5));
    }
  }

  QPointF placeOf(int point) const override {
    const auto [row, column] = grid_->cells[point];
    return {longitudeNear(grid_->longitude(row, column), view().center().x()), grid_->latitude(row, column)};
  }

  void paint(QPainter& painter, const Highlight& highlight) override {
    const std::vector<QRgb> colours = fadedOutside(highlight, colouring().colours, theme());
    painter.fillRect(pointArea(), theme().blank);
    if (paintsVectors(painter)) {
      if (grid_) paintCells(painter, *grid_, colours, view(), toPixels());
      paintOutlines(painter);
      paintLand(painter, view(), toPixels(), theme());
    } else {
      updateRasters(deviceScale(painter));
      if (grid_) painter.drawImage(pointArea(), cells_.coloured(colours));
      paintOutlines(painter);
      painter.drawImage(pointArea(), land_);
    }
    painter.setBrush(Qt::NoBrush);
    painter.setPen(QPen(theme().axis, 2));
    painter.drawRect(pointArea());
  }

 private:
  using RasterKey = std::tuple<QRectF, QSize, double, const Theme*>;

  void paintOutlines(QPainter& painter) const {
    if (!grid_ || !colouring().outlined) return;
    const QList<QLineF> edges = edgesBetween(*grid_, colouring().groups, view(), toPixels());
    // Dark on light, so that it shows on every colour of a field.
    for (const QPen& pen : {QPen(Qt::white, 2.2), QPen(Qt::black, 1)}) {
      painter.setPen(pen);
      painter.drawLines(edges);
    }
  }

  void updateRasters(double scale) {
    const RasterKey wanted{view(), pointArea().size(), scale, &theme()};
    if (wanted == drawnFor_) return;
    drawnFor_ = wanted;
    land_ = clearImage(pointArea().size(), scale);
    QPainter painter(&land_);
    paintLand(painter, view(), degreesToImage(view(), pointArea().size()), theme());
    if (grid_) cells_ = CellRaster(*grid_, view(), land_.size());
  }

  const GridGeometry* grid_;
  QRectF extent_;
  RasterKey drawnFor_;
  CellRaster cells_;
  QImage land_;
};

std::string mappedFields(const Dataset& dataset) {
  const std::vector<Channel>& channels = dataset.channels;
  if (channels.size() == 1) return core::channelTitle(dataset, 0);
  const bool pair = channels.size() == 2 && channels[0].level == channels[1].level;
  return pair ? channels[0].name + " and " + core::channelTitle(dataset, 1) : "";
}

}  // namespace

KindDrawing drawingFor(const GridGeometry& /*geometry*/) {
  return {.makePanel = [](const Dataset& dataset) -> std::unique_ptr<Panel> {
            return std::make_unique<MapPanel>(&dataset.as<GridGeometry>());
          },
          .shapedMarkers = false,
          .sortsByCluster = false,
          .subject = mappedFields,
          .credit = "Land: Natural Earth."};
}

std::unique_ptr<Panel> makeWorldPanel() {
  return std::make_unique<MapPanel>(nullptr);
}

}  // namespace escm::ui

#include <algorithm>

#include "ui/plot/panel.h"

namespace escm::ui {
namespace {

class TrackPanel : public Panel {
 public:
  TrackPanel() : Panel(Axes::None) {}

  QRectF extent() const override {
    const TrackGeometry& frame = dataset()->as<TrackGeometry>();
    return {QPointF(), QSizeF(std::max(frame.width, 1), std::max(frame.height, 1))};
  }

 protected:
  QPointF placeOf(int point) const override { return placeAt(content().step, point); }

  void paint(QPainter& painter, const Highlight& highlight) override {
    constexpr int kTrailSteps = 6;
    painter.fillRect(pointArea(), theme().blank);
    if (content().backdrop.isNull()) {
      painter.setPen(QPen(theme().grid, 2));
      painter.drawRect(pointArea());
    } else {
      // A paler picture lets the points' colours be told apart.
      painter.setOpacity(0.72);
      painter.setRenderHint(QPainter::SmoothPixmapTransform);
      painter.drawImage(toPixels().mapRect(extent()), content().backdrop);
      painter.setOpacity(1);
    }
    painter.setPen(QPen(
        QColor(mixed(theme().faintText.rgb(), theme().blank.rgb(), highlight.selected.empty() ? 0.4 : 0.8)),
        1));
    for (const auto [from, to] : dataset()->as<TrackGeometry>().outline) {
      const QLineF edge(pixelOf(from), pixelOf(to));
      if (isShown(edge.p1() + edge.p2())) painter.drawLine(edge);
    }
    const int now = content().step;
    paintTrails(painter, highlight, 0.25, [&](int point, QPolygonF& trail) {
      for (int step = now; step >= std::max(now - kTrailSteps, 0) && dataset()->seen(step, point); --step) {
        trail << placeAt(step, point);
      }
    });
    paintPoints(painter, *this, colouring().colours, colouring().groups, highlight, theme());
  }

 private:
  QPointF placeAt(int step, int point) const {
    const Matrix& frame = dataset()->steps[step];
    const double y = frame(1, point);
    return {frame(0, point), content().look.flipY ? dataset()->as<TrackGeometry>().height - y : y};
  }
};

}  // namespace

KindDrawing drawingFor(const TrackGeometry& /*geometry*/) {
  return {
      .makePanel = [](const Dataset&) -> std::unique_ptr<Panel> { return std::make_unique<TrackPanel>(); },
      .shapedMarkers = true,
      .sortsByCluster = false,
      .subject = nullptr,
      .credit = ""};
}

}  // namespace escm::ui

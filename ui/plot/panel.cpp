#include "ui/plot/panel.h"

#include <algorithm>
#include <cmath>

namespace escm::ui {

/// Shrinks inside its cell to keep the panel's aspect.
class Panel::FittedRect : public QCPAxisRect {
 public:
  FittedRect(QCustomPlot* plot, Panel& panel) : QCPAxisRect(plot), panel_(panel) {}

  void update(UpdatePhase phase) override {
    if (phase == upLayout) {
      panel_.fitInto(mOuterRect.marginsRemoved(mMargins));
      // QCustomPlot draws a pixel above its rectangles.
      mRect = panel_.area_.translated(0, 1);
      axis(QCPAxis::atBottom)->setRange(panel_.view_.left(), panel_.view_.right());
      axis(QCPAxis::atLeft)->setRange(panel_.view_.top(), panel_.view_.bottom());
    }
    QCPAxisRect::update(phase);
  }

 protected:
  int calculateAutoMargin(QCP::MarginSide /*side*/) override { return 0; }

 private:
  Panel& panel_;
};

void Panel::setContent(const PaneContent& content, const Theme& theme) {
  content_ = content;
  theme_ = &theme;
  colouring_ = colouringOf(content, theme);
  prepare();
}

QMargins Panel::margins(Qt::Edges numbered, const QFont& font) const {
  if (axes_ == Axes::None) return {6, 4, 6, 4};
  const QFontMetrics metrics(font);
  const int label = axes_ == Axes::Labelled ? metrics.height() + 3 : 0;
  const int overhang = metrics.horizontalAdvance("00°W") / 2 + 2;
  return {numbered.testFlag(Qt::LeftEdge)
              ? metrics.horizontalAdvance(axes_ == Axes::Labelled ? "0.00e+00" : "00.00°N") + 8 + label
              : overhang,
          metrics.height() / 2 + 2, overhang,
          numbered.testFlag(Qt::BottomEdge) ? metrics.height() + 10 + label : metrics.height() / 2 + 2};
}

QCPAxisRect* Panel::addTo(PlotWidget& plot, Qt::Edges numbered) {
  auto* rect = new FittedRect(&plot, *this);
  plot.addAxes(rect);
  rect->setMinimumMargins(margins(numbered, plot.smallFont()));
  setUpAxes(*rect);
  for (const auto& [type, edge] :
       {std::pair(QCPAxis::atLeft, Qt::LeftEdge), {QCPAxis::atBottom, Qt::BottomEdge}}) {
    QCPAxis* axis = rect->axis(type);
    axis->setVisible(axes_ != Axes::None);
    axis->setTickLabels(numbered.testFlag(edge));
    if (!numbered.testFlag(edge)) axis->setLabel({});
  }
  plot.addPointLayer(this);
  plot.addDrawing(rect, [this, &plot](QPainter& painter) {
    paint(painter, plot.highlight());
    if (const SnapshotResult* snapshot = content_.snapshot()) {
      paintExpressers(painter, *this, snapshot->coefficients, plot.highlight().picked, *theme_);
    }
  });
  return rect;
}

void Panel::fitInto(const QRect& room) {
  const QRectF all = extent();
  const QRectF wanted = zoom_.isEmpty() ? all : zoom_;
  QSizeF pixels = room.size().expandedTo({8, 8});
  QSizeF size = wanted.size().boundedTo(all.size());
  if (const double ratio = aspect(); ratio > 0) {
    const double scale = std::min(pixels.width() / (size.width() * ratio), pixels.height() / size.height());
    size = QSizeF(pixels.width() / (scale * ratio), pixels.height() / scale).boundedTo(all.size());
    pixels = {size.width() * scale * ratio, size.height() * scale};
  }
  view_ = {QPointF(), size};
  view_.moveCenter(wanted.center());
  if (!wraps()) view_.moveLeft(std::max(all.left(), std::min(view_.left(), all.right() - size.width())));
  view_.moveTop(std::max(all.top(), std::min(view_.top(), all.bottom() - size.height())));
  area_ = {QPoint(), pixels.toSize().expandedTo({1, 1})};
  area_.moveCenter(room.center());

  const bool down = axes_ == Axes::None;
  toPixels_ = QTransform::fromTranslate(area_.left(), area_.top() + (down ? 0 : area_.height()))
                  .scale(area_.width() / size.width(), (down ? 1 : -1) * area_.height() / size.height())
                  .translate(-view_.left(), -view_.top());
}

QPointF Panel::pixelOf(int point) const {
  return colouring_.colours[point] == 0 ? kNowhere : toPixels_.map(placeOf(point));
}

void Panel::paintTrails(QPainter& painter, const Highlight& highlight, double paleness,
                        const std::function<void(int, QPolygonF&)>& trailOf) const {
  const std::vector<bool> faded = fadedPoints(highlight, pointCount());
  // Qt draws lines of one device pixel many times faster.
  const double width = pointCount() > 1000 && !paintsVectors(painter) ? 0 : 1;
  QPolygonF trail;
  for (int point = 0; point < pointCount(); ++point) {
    if (faded[point] || !isShown(pixelOf(point))) continue;
    trail.clear();
    trailOf(point, trail);
    painter.setPen(QPen(QColor(mixed(colouring_.colours[point], theme_->background.rgb(), paleness)), width));
    painter.drawPolyline(toPixels_.map(trail));
  }
}

}  // namespace escm::ui

#include "ui/plot/pane_plot.h"

#include <algorithm>
#include <cmath>

#include "ui/plot/panel.h"

namespace escm::ui {

void caption(PlotWidget& plot, QCPAxisRect* rect, const PaneContent& content, const Colouring& colouring,
             bool titled) {
  const QString steps = QString::fromStdString(core::describeSteps(*content.dataset, content.steps()));
  QStringList heading{titled || plot.exporting() ? content.title : "",
                      plot.exporting() || content.ownDate ? steps : "", colouring.remark};
  heading.removeAll(QString());
  plot.setTitle(rect, heading.join(" · "));
  if (plot.exporting() || content.ownKey || content.look.overlay != Overlay::Clusters)
    plot.setKey(colouring.key);
  plot.setSimulated(content.dataset->simulated);
}

PanePlot::PanePlot(QWidget* parent) : PlotWidget(parent) {}

PanePlot::~PanePlot() = default;

void PanePlot::setContent(PaneContent content) {
  content_ = std::move(content);
  refresh();
}

void PanePlot::setZoom(const QRectF& zoom) {
  if (zoom == zoom_) return;
  zoom_ = zoom;
  if (panel_) panel_->setZoom(zoom);
  redraw();
}

void PanePlot::setLine(const std::optional<QLineF>& line) {
  if (std::exchange(line_, line) != line) redraw();
}

void PanePlot::setRegion(const std::optional<QRectF>& region) {
  if (std::exchange(region_, region) != region) redraw();
}

QPointF PanePlot::pixelOfPoint(int point) {
  ensureDrawn();
  return panel_->pixelOf(point);
}

QPointF PanePlot::pixelOfPlace(QPointF place) {
  ensureDrawn();
  return panel_->toPixels().map(place);
}

void PanePlot::build() {
  const Dataset* dataset = content_.dataset.get();
  if (!panel_ || panel_->dataset() != dataset)
    panel_ = dataset ? drawingOf(*dataset).makePanel(*dataset) : makeWorldPanel();
  panel_->setContent(content_, theme());
  panel_->setZoom(zoom_);
  QCPAxisRect* rect = panel_->addTo(*this);
  addDrawing(rect, [this](QPainter& painter) { paintMarks(painter); });
  if (dataset) caption(*this, rect, content_, panel_->colouring(), false);
}

void PanePlot::paintMarks(QPainter& painter) const {
  painter.setRenderHint(QPainter::Antialiasing);
  const auto turnsOf = [this](QPointF centre) {
    const double nearest = longitudeNear(centre.x(), panel_->view().center().x()) - centre.x();
    return std::array{nearest - 360, nearest, nearest + 360};
  };
  if (region_) {
    painter.setPen(QPen(theme().accent, 2));
    painter.setBrush(withAlpha(theme().accent, 50));
    for (const double turn : turnsOf(region_->center())) {
      painter.drawRect(panel_->toPixels().mapRect(region_->translated(turn, 0)));
    }
  }
  if (line_) {
    for (const double turn : turnsOf(line_->center())) {
      const QLineF line = panel_->toPixels().map(line_->translated(turn, 0));
      for (const QPen& pen : {QPen(theme().background, 4), QPen(theme().text, 2)}) {
        painter.setPen(pen);
        painter.drawLine(line);
      }
      painter.setPen(QPen(theme().text, 1));
      painter.setBrush(theme().background);
      for (const auto& [end, name] : {std::pair(line.p1(), "A"), {line.p2(), "B"}}) {
        const QRectF disc(end - QPointF(8, 8), QSizeF(16, 16));
        painter.drawEllipse(disc);
        painter.drawText(disc, Qt::AlignCenter, name);
      }
    }
  }
}

void PanePlot::dragged(QPointF from, QPointF to) {
  const auto placeAt = [this](QPointF pixel) {
    const QPointF place = panel_->toPixels().inverted().map(pixel);
    const QRectF& view = panel_->view();
    return QPointF(std::clamp(place.x(), view.left(), view.right()),
                   std::clamp(place.y(), view.top(), view.bottom()));
  };
  const QLineF line(placeAt(from), placeAt(to));
  const QRectF region = QRectF(line.p1(), line.p2()).normalized();
  if (drag() == Drag::Line && !line.isNull()) {
    setLine(line);
    if (onLine) onLine(line);
  } else if (drag() == Drag::Region && !region.isEmpty()) {
    setRegion(region);
    if (onRegion) onRegion(region);
  }
}

void PanePlot::zoomByUser(const QRectF& zoom) {
  setZoom(zoom);
  if (onZoom) onZoom(zoom);
}

void PanePlot::mousePressEvent(QMouseEvent* event) {
  if (pans(*event)) panFrom_ = event->position();
  PlotWidget::mousePressEvent(event);
}

void PanePlot::mouseMoveEvent(QMouseEvent* event) {
  if (panFrom_ && (panel_->wraps() || !zoom_.isNull())) {
    ensureDrawn();
    const QTransform toPlace = panel_->toPixels().inverted();
    const QPointF shift = toPlace.map(*panFrom_) - toPlace.map(event->position());
    panFrom_ = event->position();
    zoomByUser(panel_->view().translated(shift));
  }
  PlotWidget::mouseMoveEvent(event);
}

void PanePlot::mouseReleaseEvent(QMouseEvent* event) {
  panFrom_.reset();
  PlotWidget::mouseReleaseEvent(event);
}

void PanePlot::mouseDoubleClickEvent(QMouseEvent* /*event*/) {
  zoomByUser({});
}

void PanePlot::wheelEvent(QWheelEvent* event) {
  constexpr double kDeepestZoom = 2000;
  ensureDrawn();
  const double factor = 1 / wheelMagnification(*event);
  const QPointF anchor = panel_->toPixels().inverted().map(event->position());
  const QRectF& view = panel_->view();
  const QRectF zoom(anchor + (view.topLeft() - anchor) * factor, view.size() * factor);
  const QRectF all = panel_->extent();
  if (zoom.width() * kDeepestZoom < all.width()) return;
  zoomByUser(zoom.width() >= all.width() && zoom.height() >= all.height() ? QRectF() : zoom);
}

}  // namespace escm::ui

#include "ui/plot/plot_widget.h"

#include <QHelpEvent>
#include <QToolTip>
#include <algorithm>
#include <cmath>
#include <utility>

namespace escm::ui {
namespace {

constexpr int kKeyLines = 3;

class Drawing : public QCPLayerable {
 public:
  Drawing(QCustomPlot* plot, const QString& layer, QCPAxisRect* clip, std::function<void(QPainter&)> paint)
      : QCPLayerable(plot, layer), clip_(clip), paint_(std::move(paint)) {}

 protected:
  QRect clipRect() const override { return clip_ ? clip_->rect() : mParentPlot->viewport(); }
  void applyDefaultAntialiasingHint(QCPPainter* painter) const override {
    painter->setRenderHint(QPainter::Antialiasing);
  }
  void draw(QCPPainter* painter) override {
    painter->setFont(static_cast<PlotWidget*>(mParentPlot)->smallFont());
    paint_(*painter);
  }

 private:
  QCPAxisRect* clip_;
  std::function<void(QPainter&)> paint_;
};

class CloudLayer : public PointLayer {
 public:
  CloudLayer(const QCPAxisRect* rect, std::vector<QPointF> positions)
      : x_(rect->axis(QCPAxis::atBottom)),
        y_(rect->axis(QCPAxis::atLeft)),
        positions_(std::move(positions)) {}

  int pointCount() const override { return static_cast<int>(positions_.size()); }
  QRect pointArea() const override { return x_->axisRect()->rect(); }
  QPointF pixelOf(int point) const override {
    return {x_->coordToPixel(positions_[point].x()), y_->coordToPixel(positions_[point].y())};
  }

 private:
  const QCPAxis* x_;
  const QCPAxis* y_;
  std::vector<QPointF> positions_;
};

void ringPoint(QPainter& painter, std::span<const PointLayer* const> layers, int point, const QColor& colour,
               const Theme& theme) {
  for (const PointLayer* layer : layers) {
    if (point < 0 || point >= layer->pointCount()) continue;
    const QPointF pixel = layer->pixelOf(point);
    if (isShown(pixel) && QRectF(layer->pointArea()).contains(pixel))
      paintRing(painter, pixel, 8, colour, theme);
  }
}

bool addsToSelection(Qt::KeyboardModifiers keys) {
  return keys.testAnyFlags(Qt::ShiftModifier | Qt::ControlModifier);
}

}  // namespace

PlotWidget::PlotWidget(QWidget* parent) : QCustomPlot(parent) {
  setAutoAddPlottableToLegend(false);
  // A replot that painted at once would reach paintEvent, whose own replot it would swallow.
  setPlottingHint(QCP::phImmediateRefresh, false);
  setLocale(QLocale::c());
  layer("overlay")->setMode(QCPLayer::lmLogical);
  plotLayout()->clear();
}

PlotWidget::~PlotWidget() = default;

void PlotWidget::refresh() {
  needsBuild_ = true;
  update();
}

void PlotWidget::redraw() {
  needsReplot_ = true;
  update();
}

void PlotWidget::build() {
  if (onBuild) onBuild();
}

void PlotWidget::rebuild() {
  const Theme* wanted = fixedTheme_ ? fixedTheme_ : &currentTheme();
  if (!needsBuild_ && wanted == theme_) return;
  theme_ = wanted;
  needsBuild_ = false;
  needsReplot_ = true;
  pointLayers_.clear();
  drawings_.clear();
  clouds_.clear();
  clearPlottables();
  clearItems();
  plotLayout()->clear();
  message_.clear();
  key_ = {};
  setBackground(theme_->background);
  build();
  addLayerable("overlay", nullptr, [this](QPainter& painter) { paintNotices(painter); });
}

void PlotWidget::ensureDrawn() {
  rebuild();
  if (!needsReplot_ && viewport() == rect() && bufferDevicePixelRatio() == devicePixelRatioF()) return;
  needsReplot_ = false;
  setViewport(rect());
  setBufferDevicePixelRatio(devicePixelRatioF());
  replot(rpQueuedRefresh);
}

void PlotWidget::updateLayout() {
  plotLayout()->setMargins({0, 0, 0, keyArea().height()});
  // Ticks depend on the lengths of the axes, and margins on the ticks.
  QCustomPlot::updateLayout();
  QCustomPlot::updateLayout();
}

QRect PlotWidget::keyArea() const {
  int top = 0;
  for (const QCPAxisRect* rect : axisRects()) top = std::max(top, rect->bottom() + rect->margins().bottom());
  const int width = viewport().width() - 16;
  return {8, top, width, keyHeight(key_, smallFont(), width, kKeyLines)};
}

QFont PlotWidget::smallFont() const {
  QFont small = font();
  small.setPixelSize(qRound(0.92 * fontInfo().pixelSize()));
  return small;
}

void PlotWidget::fixTheme(const Theme* theme) {
  fixedTheme_ = theme;
  refresh();
}

void PlotWidget::setMessage(const QString& message) {
  message_ = message;
}

void PlotWidget::addAxes(QCPAxisRect* rect) {
  plotLayout()->addElement(0, plotLayout()->columnCount(), rect);
  rect->setLayer("background");
  rect->setMinimumMargins({6, 10, 14, 6});
  rect->setMinimumSize(10, 10);
  for (QCPAxis* axis : rect->axes()) styleAxis(axis, *theme_, smallFont());
}

QCPAxisRect* PlotWidget::addAxes(const QString& xLabel, const QString& yLabel, const QString& title) {
  auto* rect = new QCPAxisRect(this);
  addAxes(rect);
  rect->axis(QCPAxis::atBottom)->setLabel(xLabel);
  rect->axis(QCPAxis::atLeft)->setLabel(yLabel);
  setTitle(rect, title);
  return rect;
}

QCPAxisRect* PlotWidget::addCanvas(const QString& title) {
  QCPAxisRect* rect = addAxes({}, {});
  for (QCPAxis* axis : rect->axes()) axis->setVisible(false);
  rect->setMinimumMargins({6, 2, 6, 4});
  setTitle(rect, title);
  return rect;
}

void PlotWidget::setTitle(QCPAxisRect* rect, const QString& title) {
  if (title.isEmpty()) return;
  const int height = QFontMetrics(smallFont()).height() + 8;
  QMargins margins = rect->minimumMargins();
  margins.setTop(height);
  rect->setMinimumMargins(margins);
  addLayerable("legend", nullptr, [this, rect, title, height](QPainter& painter) {
    QFont bold = painter.font();
    bold.setWeight(QFont::DemiBold);
    const QFontMetrics metrics(bold);
    const QRect room = rect->outerRect().adjusted(4, 0, -4, 0);
    const int left =
        std::max(room.left(), std::min(rect->left(), room.right() - metrics.horizontalAdvance(title)));
    painter.setFont(bold);
    painter.setPen(theme_->text);
    painter.drawText(QRect(left, rect->top() - height, room.width(), height),
                     Qt::AlignVCenter | Qt::TextSingleLine,
                     metrics.elidedText(title, Qt::ElideRight, room.width()));
  });
}

QCPGraph* PlotWidget::addCurve(QCPAxisRect* rect, const QVector<double>& x, const QVector<double>& y,
                               const QColor& colour, const QString& name, bool dots) {
  QCPGraph* graph = addGraph(rect->axis(QCPAxis::atBottom), rect->axis(QCPAxis::atLeft));
  graph->setData(x, y);
  graph->setPen(QPen(colour, 1.8));
  graph->setName(name);
  if (dots) graph->setScatterStyle(QCPScatterStyle(QCPScatterStyle::ssCircle, colour, colour, 5));
  if (!name.isEmpty()) graph->addToLegend(legendOf(rect, *theme_, smallFont()));
  return graph;
}

void PlotWidget::addPoints(QCPAxisRect* rect, PointCloud cloud) {
  const PointLayer* layer =
      clouds_.emplace_back(std::make_unique<CloudLayer>(rect, std::move(cloud.positions))).get();
  addPointLayer(layer);
  addDrawing(rect, [this, layer, cloud = std::move(cloud)](QPainter& painter) {
    paintPoints(painter, *layer, cloud.colours, cloud.shapes, highlight_, *theme_);
  });
}

void PlotWidget::addPointLayer(const PointLayer* layer) {
  pointLayers_.push_back(layer);
}

void PlotWidget::addDrawing(QCPAxisRect* rect, std::function<void(QPainter&)> paint) {
  addLayerable("main", rect, std::move(paint));
}

void PlotWidget::addLayerable(const QString& layer, QCPAxisRect* clip, std::function<void(QPainter&)> paint) {
  drawings_.push_back(std::make_unique<Drawing>(this, layer, clip, std::move(paint)));
}

void PlotWidget::setKey(Key key) {
  key_ = std::move(key);
}

void PlotWidget::setSimulated(bool simulated) {
  simulated_ = simulated;
}

void PlotWidget::paintNotices(QPainter& painter) const {
  for (const int point : {highlight_.picked, highlight_.partner})
    ringPoint(painter, pointLayers_, point, theme_->text, *theme_);
  paintKey(painter, key_, keyArea(), *theme_);
  if (simulated_ && exporting_) paintSimulatedLabel(painter, viewport().topRight() + QPoint(-4, 3), *theme_);
  painter.setPen(theme_->faintText);
  painter.setFont(font());
  painter.drawText(viewport().adjusted(24, 0, -24, 0), Qt::AlignCenter | Qt::TextWordWrap, message_);
}

void PlotWidget::setHighlight(const Highlight& highlight) {
  if (highlight == highlight_) return;
  if (highlight.selected != highlight_.selected || highlight.picked != highlight_.picked ||
      highlight.partner != highlight_.partner)
    needsReplot_ = true;
  highlight_ = highlight;
  update();
}

void PlotWidget::setDrag(Drag drag) {
  drag_ = drag;
  setCursor(drag == Drag::Pan ? Qt::ArrowCursor : Qt::CrossCursor);
}

Drag PlotWidget::dragWith(Qt::KeyboardModifiers keys) const {
  return addsToSelection(keys) && drag_ != Drag::Box ? Drag::Lasso : drag_;
}

bool PlotWidget::pans(const QMouseEvent& press) const {
  return press.button() != Qt::LeftButton || dragWith(press.modifiers()) == Drag::Pan;
}

double PlotWidget::wheelMagnification(const QWheelEvent& event) {
  return std::pow(1.25, event.angleDelta().y() / 120.0);
}

void PlotWidget::paintForExport(QCPPainter& painter) {
  exporting_ = needsBuild_ = true;
  rebuild();
  painter.save();
  painter.setMode(QCPPainter::pmVectorized, paintsVectors(painter));
  toPainter(&painter, width(), height());
  painter.restore();
  exporting_ = false;
  refresh();
}

Picture PlotWidget::picture(PictureFormat format, double scale) {
  return paintPicture(format, size(), scale, [this](QPaintDevice& page) {
    QCPPainter painter(&page);
    paintForExport(painter);
  });
}

int PlotWidget::pointAt(QPointF pixel) const {
  for (const PointLayer* layer : pointLayers_) {
    if (!QRectF(layer->pointArea()).contains(pixel)) continue;
    if (const int point = layer->pointAt(pixel); point != kNoPoint) return point;
  }
  return kNoPoint;
}

bool PlotWidget::event(QEvent* event) {
  if (event->type() == QEvent::FontChange) refresh();
  if (event->type() != QEvent::ToolTip || !describeAt) return QCustomPlot::event(event);
  ensureDrawn();
  const auto* help = static_cast<QHelpEvent*>(event);
  const QString text = describeAt(help->pos());
  QToolTip::showText(help->globalPos(), text.isEmpty() ? text : Qt::convertFromPlainText(text), this);
  return true;
}

void PlotWidget::paintEvent(QPaintEvent* event) {
  ensureDrawn();
  QCustomPlot::paintEvent(event);
  QPainter painter(this);
  ringPoint(painter, pointLayers_, highlight_.hovered, theme_->accent, *theme_);
  paintGesture(painter);
}

void PlotWidget::resizeEvent(QResizeEvent* /*event*/) {
  redraw();
}

QPolygonF PlotWidget::gestureOutline() const {
  if (gestureKind_ == Drag::Lasso) return gesture_;
  if (gestureKind_ == Drag::Line) return QPolygonF({gesture_.first(), gesture_.last()});
  return QRectF(gesture_.first(), gesture_.last());
}

void PlotWidget::paintGesture(QPainter& painter) const {
  const bool marksSomething = gestureKind_ != Drag::Pan && !pointLayers_.empty();
  if (gesture_.size() < 2 || !marksSomething) return;
  painter.setRenderHint(QPainter::Antialiasing);
  painter.setPen(QPen(theme_->accent, 1.5));
  painter.setBrush(withAlpha(theme_->accent, 40));
  painter.drawPolygon(gestureOutline(), Qt::WindingFill);
}

void PlotWidget::mousePressEvent(QMouseEvent* event) {
  ensureDrawn();
  if (event->button() == Qt::LeftButton) {
    gesture_ = QPolygonF({event->position()});
    gestureKind_ = dragWith(event->modifiers());
  }
  QCustomPlot::mousePressEvent(event);
}

void PlotWidget::mouseMoveEvent(QMouseEvent* event) {
  if (event->buttons() == Qt::NoButton) {
    ensureDrawn();
    hover(pointAt(event->position()));
  } else if (!gesture_.empty() &&
             (event->position() - gesture_.last()).manhattanLength() > (gesture_.size() == 1 ? 4 : 1)) {
    gesture_ << event->position();
    update();
  }
  QCustomPlot::mouseMoveEvent(event);
}

void PlotWidget::mouseReleaseEvent(QMouseEvent* event) {
  QCustomPlot::mouseReleaseEvent(event);
  if (event->button() != Qt::LeftButton || gesture_.empty()) return;
  ensureDrawn();
  if (gesture_.size() == 1) {
    const int point = pointAt(event->position());
    if (onPick && !pointLayers_.empty()) onPick(point);
    if (onBrush && !pointLayers_.empty() && point == kNoPoint) onBrush({});
    if (onClickAt) onClickAt(event->position());
  } else if (gestureKind_ == Drag::Lasso || gestureKind_ == Drag::Box) {
    brush(addsToSelection(event->modifiers()));
  } else if (gestureKind_ != Drag::Pan) {
    dragged(gesture_.first(), event->position());
  }
  gesture_.clear();
  update();
}

void PlotWidget::brush(bool adding) {
  if (!onBrush || pointLayers_.empty()) return;
  std::vector<int> points = adding ? highlight_.selected : std::vector<int>{};
  for (const PointLayer* layer : pointLayers_) {
    const std::vector<int> inside = layer->pointsInside(gestureOutline());
    points.insert(points.end(), inside.begin(), inside.end());
  }
  std::sort(points.begin(), points.end());
  points.erase(std::unique(points.begin(), points.end()), points.end());
  onBrush(std::move(points));
}

void PlotWidget::hover(int point) {
  if (std::exchange(underCursor_, point) != point && onHover) onHover(point);
}

void PlotWidget::leaveEvent(QEvent* /*event*/) {
  hover(kNoPoint);
}

void PlotWidget::keyPressEvent(QKeyEvent* event) {
  if (event->key() != Qt::Key_Escape || !onBrush) return QCustomPlot::keyPressEvent(event);
  gesture_.clear();
  update();
  onBrush({});
  if (onPick) onPick(kNoPoint);
}

}  // namespace escm::ui

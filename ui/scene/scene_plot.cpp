#include "ui/scene/scene_plot.h"

#include <algorithm>
#include <cmath>

#include "ui/plot/pane_plot.h"

namespace escm::ui {

ScenePlot::ScenePlot(SceneChoice choose) : choose_(choose) {
  setDrag(Drag::Pan);
}

ScenePlot::~ScenePlot() = default;

void ScenePlot::setContent(PaneContent content) {
  if (content.dataset != content_.dataset)
    own_ = choose_ && content.dataset ? choose_(*content.dataset) : nullptr;
  content_ = std::move(content);
  refresh();
}

void ScenePlot::setCamera(const std::optional<Camera>& camera) {
  if (std::exchange(camera_, camera) != camera) redraw();
}

QString ScenePlot::whyBlank() const {
  if (!canDraw3d()) return "3-D views need OpenGL 3.2 through GLX, which this display does not offer.";
  if (!content_.dataset) return "Open data to see it in 3-D.";
  const SnapshotResult* snapshot = content_.snapshot();
  if (!own_ && (!snapshot || snapshot->embedding.rows() != 3)) return "Run a method to see its embedding.";
  return {};
}

void ScenePlot::build() {
  model_ = {};
  setMessage(whyBlank());
  if (!message().isEmpty()) return;
  model_ = own_ ? own_(content_, highlight(), theme()) : embeddingScene(content_, highlight(), theme());
  if (!renderer_) renderer_ = std::make_unique<Renderer>();
  renderer_->setModel(model_);

  rect_ = addCanvas();
  addDrawing(rect_, [this](QPainter& painter) { paintScene(painter); });
  addPointLayer(this);
  caption(*this, rect_, content_, colouringOf(content_, theme()), choose_ == nullptr);
}

void ScenePlot::paintScene(QPainter& painter) {
  const QRectF area = pointArea();
  const double scale = paintsVectors(painter) ? 3 : deviceScale(painter);
  painter.drawImage(area, renderer_->render(camera(), pointArea().size(), scale, theme().background));

  const auto unit = static_cast<float>(camera().pixelsPerUnit(area.size()));
  projection_ = QTransform(unit, 0, 0, -unit, area.center().x(), area.center().y()) * camera().rotation();
  painter.setPen(theme().faintText);
  for (const SceneLabel& label : model_.labels) {
    painter.drawText(QRectF(projection_.map(label.place).toPointF(), QSizeF()),
                     Qt::AlignCenter | Qt::TextDontClip, label.text);
  }
  if (content_.snapshot())
    paintExpressers(painter, *this, content_.snapshot()->coefficients, highlight().picked, theme());
}

QPointF ScenePlot::pixelOf(int point) const {
  const QVector3D seen = projection_.map(model_.places[point]);
  return model_.globe && seen.z() < 0 ? kNowhere : seen.toPointF();
}

void ScenePlot::turnByUser(const std::optional<Camera>& camera) {
  setCamera(camera);
  if (onCamera) onCamera(camera);
}

void ScenePlot::mousePressEvent(QMouseEvent* event) {
  if (pans(*event)) turnFrom_ = event->position();
  PlotWidget::mousePressEvent(event);
}

void ScenePlot::mouseMoveEvent(QMouseEvent* event) {
  if (turnFrom_) {
    Camera turned = camera();
    // The surface of the unit sphere follows the cursor.
    const QPointF degrees =
        (event->position() - *turnFrom_) * qRadiansToDegrees(1 / turned.pixelsPerUnit(size()));
    turned.azimuth -= degrees.x();
    turned.elevation = std::clamp(turned.elevation + degrees.y(), -89.0, 89.0);
    turnFrom_ = event->position();
    turnByUser(turned);
  }
  PlotWidget::mouseMoveEvent(event);
}

void ScenePlot::mouseReleaseEvent(QMouseEvent* event) {
  turnFrom_.reset();
  PlotWidget::mouseReleaseEvent(event);
}

void ScenePlot::mouseDoubleClickEvent(QMouseEvent* /*event*/) {
  turnByUser({});
}

void ScenePlot::wheelEvent(QWheelEvent* event) {
  Camera zoomed = camera();
  zoomed.zoom = std::clamp(zoomed.zoom * wheelMagnification(*event), 0.5, 60.0);
  turnByUser(zoomed);
}

}  // namespace escm::ui

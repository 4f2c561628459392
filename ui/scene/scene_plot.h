#pragma once

#include <optional>

#include "ui/plot/pane_content.h"
#include "ui/plot/plot_widget.h"
#include "ui/scene/renderer.h"
#include "ui/scene/scenes.h"

namespace escm::ui {

/// One snapshot in 3-D. Dragging turns it, the wheel zooms, and a double click goes back to the first view.
/// Hover, pick, brushing and export are PlotWidget's. Without OpenGL it says so.
class ScenePlot : public PlotWidget, private PointLayer {
 public:
  /// Gives the data's own scene, if it has one.
  using SceneChoice = SceneMaker (*)(const Dataset&);

  /// It shows the embedding unless there is a choice that gives another scene.
  explicit ScenePlot(SceneChoice choose = nullptr);
  ~ScenePlot() override;

  /// Call it again after a change of selection, which is part of the scene.
  void setContent(PaneContent content);

  /// Empty for the scene's own first view. The setter calls no callback.
  void setCamera(const std::optional<Camera>& camera);
  Camera camera() const { return camera_.value_or(model_.home); }
  std::function<void(std::optional<Camera>)> onCamera;

  /// NaN for a point that is absent, or behind the globe.
  QPointF pixelOf(int point) const override;

 protected:
  void build() override;
  void mousePressEvent(QMouseEvent* event) override;
  void mouseMoveEvent(QMouseEvent* event) override;
  void mouseReleaseEvent(QMouseEvent* event) override;
  void mouseDoubleClickEvent(QMouseEvent* event) override;
  void wheelEvent(QWheelEvent* event) override;

 private:
  int pointCount() const override { return static_cast<int>(model_.places.size()); }
  QRect pointArea() const override { return rect_->rect(); }
  QString whyBlank() const;
  void paintScene(QPainter& painter);
  void turnByUser(const std::optional<Camera>& camera);

  SceneChoice choose_;
  SceneMaker own_;
  PaneContent content_;
  SceneModel model_;
  std::optional<Camera> camera_;
  std::optional<QPointF> turnFrom_;
  QCPAxisRect* rect_ = nullptr;
  /// From the scene to pixels, with z towards the eye; as last painted.
  QMatrix4x4 projection_;
  std::unique_ptr<Renderer> renderer_;
};

}  // namespace escm::ui

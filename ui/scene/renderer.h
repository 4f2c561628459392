#pragma once

#include <memory>

#include "ui/scene/scene_model.h"

namespace escm::ui {

/// Whether there is OpenGL that VTK can use. The first call takes a moment.
bool canDraw3d();

/// Draws a scene with VTK into an image. Its OpenGL context belongs to no window, so windows need none, and a
/// 3-D view is painted and exported like any other.
class Renderer {
 public:
  /// Only if canDraw3d().
  Renderer();
  ~Renderer();

  void setModel(const SceneModel& model);
  /// `scale` is the image's pixels to each of `size`.
  QImage render(const Camera& camera, QSize size, double scale, const QColor& background);

 private:
  struct Parts;
  std::unique_ptr<Parts> parts_;
};

}  // namespace escm::ui

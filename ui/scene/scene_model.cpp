#include "ui/scene/scene_model.h"

#include <algorithm>

#include "core/data/grid_geometry.h"

namespace escm::ui {

QVector3D Camera::towardsEye() const {
  return onGlobe({azimuth, elevation});
}

QMatrix4x4 Camera::rotation() const {
  QMatrix4x4 matrix;
  matrix.lookAt({}, -towardsEye(), {0, 0, 1});
  return matrix;
}

double Camera::pixelsPerUnit(QSizeF picture) const {
  return 0.48 * zoom * std::min(picture.width(), picture.height());
}

QVector3D onGlobe(QPointF degrees) {
  const Eigen::Vector3f place = unitVector(degrees.y(), degrees.x()).cast<float>();
  return {place.x(), place.y(), place.z()};
}

}  // namespace escm::ui

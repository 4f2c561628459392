#pragma once

#include <QImage>
#include <QMatrix4x4>
#include <QString>
#include <QVector3D>
#include <vector>

namespace escm::ui {

/// Looks at the origin with z up and no perspective. Angles are in degrees.
struct Camera {
  double azimuth = 0;
  double elevation = 0;
  /// At 1, the unit sphere just fits.
  double zoom = 1;

  QVector3D towardsEye() const;
  /// From the scene to x right, y up and z towards the eye, in the scene's units.
  QMatrix4x4 rotation() const;
  double pixelsPerUnit(QSizeF picture) const;

  bool operator==(const Camera&) const = default;
};

/// A picture stretched over a mesh whose rows run from its top to its bottom.
struct Sheet {
  QImage picture;
  int columns = 0;
  std::vector<QVector3D> vertices;
};

struct Segment {
  QVector3D from;
  QVector3D to;
  QRgb colour = 0;
};

struct SceneLabel {
  QVector3D place;
  QString text;
};

/// All that a 3-D view shows, in about the unit sphere.
struct SceneModel {
  std::vector<Sheet> sheets{};
  std::vector<Segment> segments{};
  std::vector<SceneLabel> labels{};
  /// Where each of the data set's points is, and the colour of its dot; no colours, no dots.
  std::vector<QVector3D> places{};
  std::vector<QRgb> dots{};
  /// Whether the unit sphere is solid, and hides the places behind it.
  bool globe = false;
  Camera home{};
};

/// The place of a longitude and a latitude on the unit sphere.
QVector3D onGlobe(QPointF degrees);

}  // namespace escm::ui

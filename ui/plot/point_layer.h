#pragma once

#include <QPainter>
#include <cmath>
#include <limits>
#include <vector>

#include "core/base/matrix.h"
#include "ui/common/look.h"
#include "ui/plot/markers.h"
#include "ui/plot/theme.h"

namespace escm::ui {

/// Points that stand out in every view, by their index in the data set.
struct Highlight {
  /// While any are selected, the rest fade.
  std::vector<int> selected{};
  int hovered = kNoPoint;
  /// The point that was clicked; panes join it to those that express it.
  int picked = kNoPoint;
  /// The other end of the link that is being followed.
  int partner = kNoPoint;

  bool operator==(const Highlight&) const = default;
};

/// The place of a point that is not shown.
inline constexpr QPointF kNowhere{std::numeric_limits<double>::quiet_NaN(),
                                  std::numeric_limits<double>::quiet_NaN()};
inline bool isShown(QPointF place) {
  return std::isfinite(place.x() + place.y());
}

/// A part of a plot in which the data set's points can be pointed at and brushed.
class PointLayer {
 public:
  virtual ~PointLayer() = default;

  virtual int pointCount() const = 0;
  virtual QRect pointArea() const = 0;
  /// NaN for a point that is not shown.
  virtual QPointF pixelOf(int point) const = 0;
  /// The nearest within reach, or kNoPoint.
  virtual int pointAt(QPointF pixel) const;

  std::vector<int> pointsInside(const QPolygonF& outline) const;
};

/// For each point, whether a selection leaves it out.
std::vector<bool> fadedPoints(const Highlight& highlight, int pointCount);

/// The colours, with those of points that a selection leaves out faded.
std::vector<QRgb> fadedOutside(const Highlight& highlight, std::vector<QRgb> colours, const Theme& theme);

/// Markers where the layer places them, with selected points on top and the rest faded. A transparent
/// colour hides a point; without shapes all are discs.
void paintPoints(QPainter& painter, const PointLayer& layer, std::span<const QRgb> colours,
                 std::span<const int> shapes, const Highlight& highlight, const Theme& theme);

/// Joins a point, if it is one, to those that express it, the more boldly the greater their coefficient.
void paintExpressers(QPainter& painter, const PointLayer& layer, const SparseMatrix& coefficients, int point,
                     const Theme& theme);

/// A ring that shows on any ground.
void paintRing(QPainter& painter, QPointF centre, double radius, const QColor& colour, const Theme& theme);

}  // namespace escm::ui

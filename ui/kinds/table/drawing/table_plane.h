#pragma once

#include <QRectF>
#include <QString>
#include <array>
#include <optional>

#include "core/data/dataset.h"

namespace escm::ui {

/// The two directions in which a table's points are drawn, the same at every step.
struct TablePlane {
  /// A point is at weights * values + offset.
  Eigen::Matrix<float, 2, Eigen::Dynamic> weights;
  Eigen::Vector2f offset = Eigen::Vector2f::Zero();
  std::array<QString, 2> titles;
  /// Holds every point at every step, with a little room.
  QRectF extent;
};

/// Along each axis the given channel, or else a leading principal component of the standardised channels.
/// A table of two channels is drawn as it is.
TablePlane tablePlane(const Dataset& dataset, std::array<std::optional<int>, 2> channels);

}  // namespace escm::ui

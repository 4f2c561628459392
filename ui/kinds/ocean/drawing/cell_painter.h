#pragma once

#include <QImage>
#include <QPainter>
#include <span>

#include "core/data/dataset.h"
#include "core/data/grid_geometry.h"

namespace escm::ui {

/// The longitudes and latitudes that a grid covers, with no jump. A whole turn is exactly 360 wide.
QRectF gridExtent(const GridGeometry& grid);

/// Fills each point's cell in its colour, if it has one, wherever it falls in a view given in degrees.
void paintCells(QPainter& painter, const GridGeometry& grid, std::span<const QRgb> colours,
                const QRectF& view, const QTransform& toPixels);

/// The edges, in pixels, between neighbouring cells of different classes.
QList<QLineF> edgesBetween(const GridGeometry& grid, const Labels& labels, const QRectF& view,
                           const QTransform& toPixels);

/// Which cell lies under each pixel of a north-up view. Colouring it costs the same for any grid.
class CellRaster {
 public:
  CellRaster() = default;
  CellRaster(const GridGeometry& grid, const QRectF& view, QSize pixels);

  /// kNoPoint outside every cell.
  int pointAt(QPoint pixel) const;
  /// Transparent where there is no cell.
  QImage coloured(std::span<const QRgb> colours) const;

 private:
  /// Each pixel's colour is its point's index plus one.
  QImage points_;
};

/// From a view in degrees to the pixels of a north-up image of it.
QTransform degreesToImage(const QRectF& view, QSizeF pixels);

}  // namespace escm::ui

#include "ui/kinds/ocean/drawing/cell_painter.h"

#include <QPainterPath>
#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <vector>

#include "ui/common/look.h"
#include "ui/plot/picture.h"

namespace escm::ui {
namespace {

constexpr QRgb kIndexBits = 0xffffff;

/// A curvilinear grid's longitudes may jump anywhere, so it starts after the widest gap between its cells.
std::pair<double, double> curvilinearLongitudes(const GridGeometry& grid) {
  std::vector<double> centres;
  double halfCell = 0;
  for (const auto [row, column] : grid.cells) {
    const double centre = std::remainder(grid.longitude(row, column), 360);
    centres.push_back(centre);
    halfCell =
        std::max(halfCell, std::abs(longitudeNear(grid.cornerLongitude(row, column), centre) - centre));
  }
  std::sort(centres.begin(), centres.end());
  double west = centres.front();
  double gap = centres.front() + 360 - centres.back();
  for (std::size_t i = 1; i < centres.size(); ++i) {
    if (centres[i] - centres[i - 1] <= gap) continue;
    gap = centres[i] - centres[i - 1];
    west = centres[i];
  }
  if (gap < 2 * halfCell + 10) return {-180, 180};
  return {west - halfCell, west + 360 - gap + halfCell};
}

/// The corners of `length` cells of a row, starting at one.
std::array<QPointF, 4> cornersOfRun(const GridGeometry& grid, GridCell first, int length) {
  const auto corner = [&](int up, int along) {
    const double longitude = grid.cornerLongitude(first.row + up, first.column + along);
    return QPointF(
        grid.curvilinear ? longitudeNear(longitude, grid.longitude(first.row, first.column)) : longitude,
        grid.cornerLatitude(first.row + up, first.column + along));
  };
  return {corner(0, 0), corner(0, length), corner(1, length), corner(1, 0)};
}

/// How many points from this one on are neighbours of one colour that make a rectangle.
int runLength(const GridGeometry& grid, std::span<const QRgb> colours, int point) {
  const GridCell first = grid.cells[point];
  int length = 1;
  while (!grid.curvilinear && point + length < std::ssize(colours) &&
         colours[point + length] == colours[point] && grid.cells[point + length].row == first.row &&
         grid.cells[point + length].column == first.column + length) {
    ++length;
  }
  return length;
}

}  // namespace

QRectF gridExtent(const GridGeometry& grid) {
  auto [west, east] = grid.curvilinear
                          ? curvilinearLongitudes(grid)
                          : std::pair(grid.cornerLongitude.minCoeff(), grid.cornerLongitude.maxCoeff());
  if (east - west > 359.9) east = west + 360;
  QRectF extent(QPointF(west, std::max(grid.cornerLatitude.minCoeff<Eigen::PropagateNumbers>(), -90.0)),
                QPointF(east, std::min(grid.cornerLatitude.maxCoeff<Eigen::PropagateNumbers>(), 90.0)));
  if (extent.width() <= 0) extent.adjust(-0.5, 0, 0.5, 0);
  if (extent.height() <= 0) extent.adjust(0, -0.5, 0, 0.5);
  return extent;
}

void paintCells(QPainter& painter, const GridGeometry& grid, std::span<const QRgb> colours,
                const QRectF& view, const QTransform& toPixels) {
  const bool vectors = paintsVectors(painter);
  std::map<QRgb, QPainterPath> paths;
  painter.save();
  painter.setRenderHint(QPainter::Antialiasing, false);
  painter.setPen(Qt::NoPen);
  for (int point = 0, length = 1; point < std::ssize(colours); point += length) {
    length = runLength(grid, colours, point);
    if (qAlpha(colours[point]) == 0) continue;
    const std::array<QPointF, 4> corners = cornersOfRun(grid, grid.cells[point], length);
    const auto [west, east] = std::minmax({corners[0].x(), corners[1].x(), corners[2].x(), corners[3].x()});
    const auto [south, north] = std::minmax({corners[0].y(), corners[1].y(), corners[2].y(), corners[3].y()});
    if (!std::isfinite(west + east) || north < view.top() || south > view.bottom()) continue;
    for (auto turn = static_cast<int>(std::ceil((view.left() - east) / 360));
         west + 360 * turn < view.right(); ++turn) {
      std::array<QPointF, 4> pixels;
      for (int i = 0; i < 4; ++i) pixels[i] = toPixels.map(corners[i] + QPointF(360 * turn, 0));
      if (vectors) {
        paths[colours[point]].addPolygon(
            QList<QPointF>{pixels[0], pixels[1], pixels[2], pixels[3], pixels[0]});
      } else if (grid.curvilinear) {
        painter.setBrush(QColor(colours[point]));
        painter.drawConvexPolygon(pixels.data(), 4);
      } else {
        const QRect cell(pixels[3].toPoint(), pixels[1].toPoint() - QPoint(1, 1));
        if (!cell.isEmpty()) painter.fillRect(cell, QColor(colours[point]));
      }
    }
  }
  for (auto& [colour, path] : paths) {
    // A thin edge hides the seams that PDF viewers draw between neighbours.
    painter.setPen(QPen(QColor(colour), 0.25, Qt::SolidLine, Qt::FlatCap, Qt::BevelJoin));
    painter.setBrush(QColor(colour));
    path.setFillRule(Qt::WindingFill);
    painter.drawPath(path);
  }
  painter.restore();
}

QList<QLineF> edgesBetween(const GridGeometry& grid, const Labels& labels, const QRectF& view,
                           const QTransform& toPixels) {
  const Eigen::ArrayXXi points = pointsByCell(grid);
  QList<QLineF> edges;
  for (int point = 0; point < std::ssize(labels); ++point) {
    const GridCell cell = grid.cells[point];
    const auto addEdge = [&](GridCell beyond, int start) {
      const int other = beyond.row < points.rows() && beyond.column < points.cols()
                            ? points(beyond.row, beyond.column)
                            : -1;
      if (other < 0 || labels[other] == labels[point] || labels[other] == kNoLabel ||
          labels[point] == kNoLabel)
        return;
      const std::array<QPointF, 4> corners = cornersOfRun(grid, cell, 1);
      const QLineF edge(corners.at(start), corners.at(start + 1));
      edges << toPixels.map(edge.translated(longitudeNear(edge.x1(), view.center().x()) - edge.x1(), 0));
    };
    addEdge({cell.row, cell.column + 1}, 1);
    addEdge({cell.row + 1, cell.column}, 2);
  }
  return edges;
}

CellRaster::CellRaster(const GridGeometry& grid, const QRectF& view, QSize pixels)
    : points_(pixels, QImage::Format_RGB32) {
  std::vector<QRgb> indices(grid.cells.size());
  for (QRgb point = 0; point < indices.size(); ++point) indices[point] = ~kIndexBits | (point + 1);
  points_.fill(Qt::black);
  QPainter painter(&points_);
  paintCells(painter, grid, indices, view, degreesToImage(view, pixels));
}

int CellRaster::pointAt(QPoint pixel) const {
  return points_.valid(pixel) ? static_cast<int>(points_.pixel(pixel) & kIndexBits) - 1 : kNoPoint;
}

QImage CellRaster::coloured(std::span<const QRgb> colours) const {
  QImage image(points_.size(), QImage::Format_ARGB32_Premultiplied);
  const auto* first = reinterpret_cast<const QRgb*>(points_.constBits());
  std::transform(first, first + points_.width() * points_.height(), reinterpret_cast<QRgb*>(image.bits()),
                 [colours](QRgb index) { return (index &= kIndexBits) == 0 ? 0 : colours[index - 1]; });
  return image;
}

QTransform degreesToImage(const QRectF& view, QSizeF pixels) {
  return QTransform::fromScale(pixels.width() / view.width(), -pixels.height() / view.height())
      .translate(-view.left(), -view.bottom());
}

}  // namespace escm::ui

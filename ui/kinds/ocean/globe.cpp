#include "ui/kinds/ocean/globe.h"

#include <QtMath>
#include <algorithm>
#include <cmath>

#include "ui/kinds/ocean/drawing/cell_painter.h"
#include "ui/kinds/ocean/drawing/land.h"
#include "ui/plot/picture.h"

namespace escm::ui {
namespace {

/// Land and a graticule on a clear ground, over the part of the globe that a view in degrees covers.
Sheet globeSheet(const QRectF& view, int pixels, float radius, const Theme& theme) {
  constexpr int kGraticule = 30;
  Sheet sheet{
      .picture = clearImage(view.size().scaled(pixels, pixels, Qt::KeepAspectRatio).expandedTo({2, 2}), 1),
      .columns = qCeil(view.width() / 4) + 1,
      .vertices = {}};
  const int rows = qCeil(view.height() / 4) + 1;
  for (int i = 0; i < rows * sheet.columns; ++i) {
    const auto [row, column] = std::div(i, sheet.columns);
    sheet.vertices.push_back(radius * onGlobe({view.left() + view.width() * column / (sheet.columns - 1),
                                               view.bottom() - view.height() * row / (rows - 1)}));
  }
  const QTransform toPixels = degreesToImage(view, sheet.picture.size());
  QPainter painter(&sheet.picture);
  paintLand(painter, view, toPixels, theme);
  painter.setPen(QPen(withAlpha(theme.text, 45), 1));
  for (int x = kGraticule * qCeil(view.left() / kGraticule); x < view.right(); x += kGraticule) {
    painter.drawLine(toPixels.map(QLineF(x, view.top(), x, view.bottom())));
  }
  for (int y = kGraticule - 90; y < 90; y += kGraticule) {
    painter.drawLine(toPixels.map(QLineF(view.left(), y, view.right(), y)));
  }
  painter.end();
  return sheet;
}

/// Slides the sea, and any cells, under a picture of land.
void paintSea(QImage& land, const QImage& cells, const Theme& theme) {
  QPainter painter(&land);
  painter.setCompositionMode(QPainter::CompositionMode_DestinationOver);
  painter.drawImage(0, 0, cells);
  painter.fillRect(land.rect(), mixed(theme.blank.rgb(), theme.accent.rgb(), 0.1));
}

/// Wraps one grid's maps round the Earth, keeping what serves every snapshot.
class Globe {
 public:
  Globe(const GridGeometry& grid, const Theme& theme);
  const Theme& theme() const { return theme_; }
  SceneModel scene(const PaneContent& content, const Highlight& highlight) const;

 private:
  const Theme& theme_;
  /// The bare Earth, and last the grid's part of it, whose picture is land alone.
  SceneModel model_;
  CellRaster cells_;
};

Globe::Globe(const GridGeometry& grid, const Theme& theme) : theme_(theme) {
  const QRectF extent = gridExtent(grid);
  const double span =
      std::max(extent.width() * std::cos(qDegreesToRadians(extent.center().y())), extent.height());
  model_.globe = true;
  // A whole ocean opens on the Atlantic, which has more to recognise than the Pacific.
  model_.home = {extent.width() > 300 ? -10 : extent.center().x(),
                 std::clamp(extent.center().y(), -80.0, 80.0), std::clamp(30 / span, 1.0, 30.0)};
  model_.sheets = {globeSheet({-180, -90, 360, 180}, 1024, 0.997F, theme),
                   globeSheet(extent, span > 120 ? 1440 : 720, 1, theme)};
  paintSea(model_.sheets.front().picture, {}, theme);
  cells_ = CellRaster(grid, extent, model_.sheets.back().picture.size());
  for (const auto [row, column] : grid.cells) {
    model_.places.push_back(onGlobe({grid.longitude(row, column), grid.latitude(row, column)}));
  }
}

SceneModel Globe::scene(const PaneContent& content, const Highlight& highlight) const {
  SceneModel model = model_;
  paintSea(model.sheets.back().picture, cells_.coloured(sceneColours(content, highlight, theme_)), theme_);
  return model;
}

}  // namespace

SceneMaker makeGlobeScene() {
  return [globe = std::shared_ptr<Globe>()](const PaneContent& content, const Highlight& highlight,
                                            const Theme& theme) mutable {
    if (!globe || &globe->theme() != &theme)
      globe = std::make_shared<Globe>(content.dataset->as<GridGeometry>(), theme);
    return globe->scene(content, highlight);
  };
}

}  // namespace escm::ui

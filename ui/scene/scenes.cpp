#include "ui/scene/scenes.h"

#include <QtMath>
#include <algorithm>
#include <cmath>

#include "ui/plot/land.h"
#include "ui/plot/picture.h"

namespace escm {
namespace {

std::vector<QRgb> sceneColours(const PaneContent& content, const Highlight& highlight, const Theme& theme) {
  return fadedOutside(highlight, colouringOf(content, theme).colours, theme);
}

/// The edges of a box, or of a rectangle if it is flat.
void addBox(SceneModel& model, const QVector3D& low, const QVector3D& high, QRgb colour) {
  const auto corner = [&](int bits) {
    return QVector3D((bits & 1 ? high : low).x(), (bits & 2 ? high : low).y(), (bits & 4 ? high : low).z());
  };
  for (int bits = 0; bits < 8; ++bits) {
    for (const int axis : {1, 2, 4}) {
      if ((bits & axis) == 0) model.segments.push_back({corner(bits), corner(bits | axis), colour});
    }
  }
}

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

}  // namespace

SceneModel spaceTimeScene(const PaneContent& content, const Highlight& highlight, const Theme& theme) {
  constexpr double kMostSegments = 120'000;
  const Dataset& dataset = *content.dataset;
  const TrackGeometry& frame = *dataset.tracks();
  const float unit = 1.4F / static_cast<float>(std::max({frame.width, frame.height, 1}));
  // Time runs along x, and each frame stands across it.
  const QVector3D half(0.95F, unit * frame.width / 2, unit * frame.height / 2);
  const int last = dataset.stepCount() - 1;
  const auto timeAt = [&](int step) { return half.x() * (2.0F * step / std::max(last, 1) - 1); };
  const auto placeAt = [&](int step, int point) {
    const float down = unit * dataset.steps[step](1, point) - half.z();
    return QVector3D(timeAt(step), unit * dataset.steps[step](0, point) - half.y(),
                     content.look.flipY ? down : -down);
  };

  SceneModel model{.dots = sceneColours(content, highlight, theme), .home = {-52, 16, 1}};
  double seen = 0;
  for (const Matrix& step : dataset.steps)
    seen += static_cast<double>(step.row(0).array().isFinite().count());
  const int stride = 1 + static_cast<int>(seen / kMostSegments);
  PaneContent then = content;
  StepRange coloured;
  std::vector<QRgb> colours;
  for (int before = 0; before < last; before += stride) {
    then.step = std::min(before + stride, last);
    if (std::exchange(coloured, then.steps()) != then.steps()) colours = sceneColours(then, highlight, theme);
    for (int point = 0; point < dataset.pointCount(); ++point) {
      if (colours[point] == 0 || !dataset.seen(before, point) || !dataset.seen(then.step, point)) continue;
      const QRgb colour = mixed(colours[point], theme.background.rgb(), then.step > content.step ? 0.55 : 0);
      model.segments.push_back({placeAt(before, point), placeAt(then.step, point), colour});
    }
  }
  for (int point = 0; point < dataset.pointCount(); ++point)
    model.places.push_back(placeAt(content.step, point));

  const float now = timeAt(content.step);
  addBox(model, {now, -half.y(), -half.z()}, {now, half.y(), half.z()}, theme.text.rgb());
  addBox(model, -half, half, theme.axis.rgb());
  const float outside = -half.y() - 0.14F;
  model.labels = {{{0.12F - half.x(), outside, -half.z() - 0.07F}, "frame 1"},
                  {{0, outside, -half.z() - 0.07F}, "time"},
                  {{half.x(), outside, -half.z() - 0.07F}, QString("frame %1").arg(last + 1)},
                  {{half.x() + 0.14F, 0, -half.z() - 0.07F}, "x"},
                  {{half.x(), half.y() + 0.1F, 0}, "y"}};
  return model;
}

SceneModel embeddingScene(const PaneContent& content, const Highlight& highlight, const Theme& theme) {
  constexpr float kHalf = 0.62F;
  const Matrix& embedding = content.snapshot()->embedding;
  const Eigen::Vector3f low = embedding.array().isFinite().select(embedding, INFINITY).rowwise().minCoeff();
  const Eigen::Vector3f high = embedding.array().isFinite().select(embedding, -INFINITY).rowwise().maxCoeff();
  // Each axis fills the box, unless it is so short that it holds only noise.
  const Eigen::Array3f unit =
      1.9F * kHalf / (high - low).array().max(0.2F * (high - low).maxCoeff() + 1e-20F);
  SceneModel model{.dots = sceneColours(content, highlight, theme), .home = {-60, 20, 1.02}};
  for (const auto& column : embedding.colwise()) {
    const Eigen::Vector3f place = unit * (column - (low + high) / 2).array();
    model.places.emplace_back(place.x(), place.y(), place.z());
  }
  const QVector3D half(kHalf, kHalf, kHalf);
  addBox(model, -half, half, theme.axis.rgb());
  const float outside = kHalf + 0.13F;
  model.labels = {{{0, -outside, -outside}, "dim 1"},
                  {{outside, 0, -outside}, "dim 2"},
                  {{outside + 0.1F, outside, 0}, "dim 3"}};
  return model;
}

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

}  // namespace escm

#include <QtMath>
#include <algorithm>
#include <cmath>
#include <limits>
#include <map>

#include "ui/plot/panel.h"

namespace escm::ui {
namespace {

constexpr int kAtlasColumns = 64;

struct GalleryBlock {
  int group = kNoLabel;
  std::vector<int> points;
  QRectF tiles{};
};

/// In tiles, the width of a cluster's frame and of the gap between frames. It grows as the tiles shrink.
double galleryFrame(int tiles) {
  return std::max(0.12, std::sqrt(tiles) / 150);
}

/// Puts blocks of one height side by side on shelves, and gives the size of the whole.
QSizeF shelveBlocks(std::vector<GalleryBlock>& blocks, int rows, double shelfWidth, double frame) {
  const double pitch = 3 * frame;
  QPointF next;
  double widest = 0;
  for (GalleryBlock& block : blocks) {
    const int columns = (static_cast<int>(block.points.size()) + rows - 1) / rows;
    if (next.x() > 0 && next.x() + columns > shelfWidth) next = {0, next.y() + rows + pitch};
    block.tiles = QRectF(next, QSizeF(columns, rows)).translated(frame, frame);
    next.rx() += columns + pitch;
    widest = std::max(widest, next.x());
  }
  return {widest - frame, next.y() + rows + 2 * frame};
}

/// Shelves the blocks in the way that gives the largest tiles in an area of these proportions.
QSizeF packBlocks(std::vector<GalleryBlock>& blocks, int tiles, double proportions) {
  std::pair<int, double> best{1, 1};
  double least = std::numeric_limits<double>::infinity();
  for (int rows = 1; rows <= std::sqrt(tiles); ++rows) {
    for (int percent = 90; percent <= 160; percent += 5) {
      const double shelfWidth = std::sqrt(tiles * proportions) * percent / 100;
      const QSizeF size = shelveBlocks(blocks, rows, shelfWidth, galleryFrame(tiles));
      if (const double height = std::max(size.height(), size.width() / proportions); height < least) {
        least = height;
        best = {rows, shelfWidth};
      }
    }
  }
  return shelveBlocks(blocks, best.first, best.second, galleryFrame(tiles));
}

QRect atlasCell(int point, QSize tile) {
  return {QPoint(point % kAtlasColumns * tile.width(), point / kAtlasColumns * tile.height()), tile};
}

/// Images by cluster, surest first. A tile is one unit each way.
class GalleryPanel : public Panel {
 public:
  explicit GalleryPanel(const Dataset& dataset)
      : Panel(Axes::None),
        tile_(dataset.as<ImageGeometry>().width, dataset.as<ImageGeometry>().height),
        atlasRows_((dataset.pointCount() + kAtlasColumns - 1) / kAtlasColumns),
        atlas_(kAtlasColumns * tile_.width(), atlasRows_ * tile_.height(), QImage::Format_Grayscale8) {
    atlas_.fill(Qt::black);
    for (int point = 0; point < dataset.pointCount(); ++point) {
      const QRect cell = atlasCell(point, tile_);
      const float* greys = dataset.steps.front().col(point).data();
      for (int y = 0; y < tile_.height(); ++y) {
        uchar* line = atlas_.scanLine(cell.top() + y) + cell.left();
        for (int x = 0; x < tile_.width(); ++x) {
          line[x] = static_cast<uchar>(255 * qBound(0.0F, greys[x * tile_.height() + y], 1.0F));
        }
      }
    }
  }

  QRectF extent() const override { return {QPointF(), size_}; }
  double aspect() const override { return static_cast<double>(tile_.width()) / tile_.height(); }

  int pointAt(QPointF pixel) const override {
    for (int point = 0; point < pointCount(); ++point) {
      if (tileOf(point).contains(pixel)) return point;
    }
    return kNoPoint;
  }

 protected:
  void prepare() override {
    std::map<int, std::vector<int>> members;
    for (int point = 0; point < pointCount(); ++point) members[colouring().groups[point]].push_back(point);
    blocks_.clear();
    const SnapshotResult* snapshot = content().snapshot();
    for (auto& [group, points] : members) {
      if (snapshot && group != kNoLabel && content().look.overlay != Overlay::Truth) {
        std::stable_sort(points.begin(), points.end(), [snapshot](int a, int b) {
          return snapshot->confidence[a] > snapshot->confidence[b];
        });
      }
      blocks_.push_back({group, std::move(points)});
    }
    size_ = packBlocks(blocks_, pointCount(), 1.5 / aspect());
    places_.resize(pointCount());
    for (const GalleryBlock& block : blocks_) {
      for (int i = 0; i < std::ssize(block.points); ++i) {
        const auto [row, column] = std::div(i, qRound(block.tiles.width()));
        places_[block.points[i]] = block.tiles.topLeft() + QPointF(column + 0.5, row + 0.5);
      }
    }
  }

  QPointF placeOf(int point) const override { return places_[point]; }

  void paint(QPainter& painter, const Highlight& highlight) override {
    for (const GalleryBlock& block : blocks_) {
      const QRectF frame = block.tiles + QMarginsF(1, 1, 1, 1) * galleryFrame(pointCount());
      const QColor colour = block.group == kNoLabel ? theme().background : clusterColour(block.group);
      painter.fillRect(toPixels().mapRect(frame), colour);
      painter.fillRect(toPixels().mapRect(block.tiles), mixed(colour.rgb(), theme().background.rgb(), 0.7));
    }
    const QSize tile =
        shrinkAtlas(paintsVectors(painter) ? tile_.height() : toPixels().m22() * deviceScale(painter));
    const std::vector<bool> faded = fadedPoints(highlight, pointCount());
    const bool tinted = colouring().key.scale.has_value();
    painter.setRenderHint(QPainter::Antialiasing, false);
    painter.setRenderHint(QPainter::SmoothPixmapTransform);
    for (int point = 0; point < pointCount(); ++point) {
      const QRectF area = tileOf(point);
      if (!area.intersects(pointArea())) continue;
      painter.drawImage(area, shrunk_, atlasCell(point, tile));
      if (tinted) painter.fillRect(area, withAlpha(colouring().colours[point], 150));
      if (faded[point]) painter.fillRect(area, withAlpha(theme().background, 200));
    }
    painter.setRenderHint(QPainter::Antialiasing);
    for (const int point : colouring().marked) {
      if (!faded[point]) paintFlag(painter, tileOf(point));
    }
  }

 private:
  /// A frame and a turned-down corner, which leave the image to be seen.
  void paintFlag(QPainter& painter, const QRectF& tile) const {
    const double width = std::clamp(tile.height() / 16, 1.0, 3.0);
    const double side = std::max(0.38 * tile.height(), 4.0);
    const QRectF frame = tile.adjusted(width / 2, width / 2, -width / 2, -width / 2);
    painter.setPen(QPen(theme().alarm, width, Qt::SolidLine, Qt::FlatCap, Qt::MiterJoin));
    painter.setBrush(withAlpha(theme().alarm, 45));
    painter.drawRect(frame);
    painter.setPen(Qt::NoPen);
    painter.setBrush(theme().alarm);
    painter.drawPolygon(QList{tile.bottomRight(), tile.bottomRight() - QPointF(side, 0),
                              tile.bottomRight() - QPointF(0, side)});
  }

  QRectF tileOf(int point) const {
    return toPixels().mapRect(QRectF(places_[point] - QPointF(0.5, 0.5), QSizeF(1, 1)));
  }

  /// The painter's own scaling would only sample tiles that are drawn small, not average them.
  QSize shrinkAtlas(double heightDrawn) {
    const QSize tile = QSize(qCeil(heightDrawn * aspect()), qCeil(heightDrawn)).boundedTo(tile_);
    const QSize size(kAtlasColumns * tile.width(), atlasRows_ * tile.height());
    if (shrunk_.size() != size) {
      shrunk_ = atlas_.convertToFormat(QImage::Format_RGB32)
                    .scaled(size, Qt::IgnoreAspectRatio, Qt::SmoothTransformation);
    }
    return tile;
  }

  QSize tile_;
  int atlasRows_;
  /// Every image, in the data set's order.
  QImage atlas_;
  QImage shrunk_;
  std::vector<GalleryBlock> blocks_;
  std::vector<QPointF> places_;
  QSizeF size_;
};

}  // namespace

KindDrawing drawingFor(const ImageGeometry& /*geometry*/) {
  return {.makePanel = [](const Dataset& dataset) -> std::unique_ptr<Panel> {
            return std::make_unique<GalleryPanel>(dataset);
          },
          .shapedMarkers = false,
          .sortsByCluster = true,
          .subject = nullptr,
          .credit = ""};
}

}  // namespace escm::ui

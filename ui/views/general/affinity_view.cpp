#include <algorithm>
#include <cmath>

#include "ui/views/general/affinity_matrix.h"
#include "ui/views/general/general_views.h"
#include "ui/views/general/plot_view.h"

namespace escm::ui {
namespace {

/// A point is its column of the matrix, and is marked on the diagonal.
class AffinityLayer : public PointLayer {
 public:
  AffinityLayer(std::shared_ptr<const Result> result, int index)
      : result_(std::move(result)), affinity_(result_->snapshots[index]) {}

  const SortedAffinity& affinity() const { return affinity_; }
  int size() const { return static_cast<int>(affinity_.order.size()); }
  void placeIn(const QCPAxisRect* rect) { rect_ = rect; }

  int pointCount() const override { return static_cast<int>(affinity_.places.size()); }
  QRect pointArea() const override { return rect_->rect(); }
  QPointF pixelOf(int point) const override {
    const double place = affinity_.places[point];
    return place < 0 ? kNowhere : toPixel(rect_, {place + 0.5, place + 0.5});
  }
  int pointAt(QPointF pixel) const override {
    return affinity_.order[std::clamp(static_cast<int>(toCoordinates(rect_, pixel).x()), 0, size() - 1)];
  }

  void paint(QPainter& painter, const Highlight& highlight, const Theme& theme) const {
    const Labels& labels = affinity_.snapshot.labels;
    forEachRun([&](int point) { return labels[point]; },
               [&](int label, const QRectF& block) {
                 painter.setPen(QPen(clusterColour(label), 1.2));
                 painter.setBrush(withAlpha(clusterColour(label), 44));
                 painter.drawRect(block);
               });
    // Blocks of two pixels each way keep a sparse matrix visible.
    const QRectF whole(toPixel(rect_, {}), pointArea().size());
    painter.drawImage(whole, affinity_.image(pointArea().size() / 2, theme).scaled(2 * pointArea().size()));
    const std::vector<bool> faded = fadedPoints(highlight, pointCount());
    forEachRun([&](int point) { return faded[point] ? 1 : 0; },
               [&](int isFaded, const QRectF& block) {
                 const QRectF column(block.left(), whole.top(), block.width(), whole.height());
                 if (isFaded == 1) painter.fillRect(column, withAlpha(theme.background, 190));
               });
    if (highlight.picked != kNoPoint && isShown(pixelOf(highlight.picked)))
      paintColumn(painter, highlight.picked, theme);
  }

 private:
  /// Visits the diagonal block of each stretch of neighbours with the same value.
  void forEachRun(const std::function<int(int point)>& valueOf,
                  const std::function<void(int value, const QRectF& block)>& visit) const {
    for (int first = 0, end = 0; first < size(); first = end) {
      const int value = valueOf(affinity_.order[first]);
      while (end < size() && valueOf(affinity_.order[end]) == value) ++end;
      visit(value, {toPixel(rect_, QPointF(first, first)), toPixel(rect_, QPointF(end, end))});
    }
  }

  void paintColumn(QPainter& painter, int point, const Theme& theme) const {
    const double x = pixelOf(point).x();
    painter.setPen(QPen(theme.accent, 1));
    painter.drawLine(QLineF(x, pointArea().top(), x, pointArea().bottom()));
    std::vector<Marker> expressers;
    for (SparseMatrix::InnerIterator entry(affinity_.snapshot.coefficients, point); entry; ++entry) {
      const QPointF row = pixelOf(entry.index());
      if (entry.value() != 0 && isShown(row)) expressers.push_back({{x, row.y()}, theme.accent.rgb()});
    }
    paintMarkers(painter, expressers, 2.5);
  }

  std::shared_ptr<const Result> result_;
  SortedAffinity affinity_;
  const QCPAxisRect* rect_ = nullptr;
};

class AffinityView : public PlotView {
 public:
  explicit AffinityView(Workspace& workspace) : PlotView(workspace, Change::Results | Change::Snapshot) {
    plot().setDrag(Drag::Box);
  }

 protected:
  void build() override {
    const std::vector<Side> sides = sidesWithResults();
    for (const Side side : sides) {
      const SnapshotResult& snapshot = *workspace().snapshot(side);
      if (snapshot.graph.nonZeros() + snapshot.coefficients.nonZeros() > 0) addMatrix(side);
    }
    if (!sides.empty() && plot().axisRectCount() == 0) {
      QStringList titles;
      for (const Side side : sides) titles << "“" + titleOf(side) + "”";
      plot().setMessage("There is no graph in " + titles.join(" or ") + ". Choose a method that cuts one.");
    }
  }

 private:
  void addMatrix(Side side) {
    const auto layer =
        std::make_shared<AffinityLayer>(workspace().result(side), workspace().snapshotIndex(side));
    const std::optional<double> within = workspace().snapshot(side)->withinClusters;
    const QString remark = within ? QString(": %1 % of weight within clusters").arg(100 * *within, 0, 'f', 1)
                                  : ": |C| + |C|ᵀ only. Run again for the graph that was cut";
    QCPAxisRect* rect = plot().addAxes("Point, sorted by cluster", "Point", titleOf(side) + remark);
    for (QCPAxis* axis : rect->axes(QCPAxis::atBottom | QCPAxis::atLeft)) {
      countAlong(axis);
      axis->setRange(0, layer->size());
      axis->grid()->setVisible(false);
    }
    rect->axis(QCPAxis::atLeft)->setRangeReversed(true);
    layer->placeIn(rect);
    plot().addPointLayer(layer.get());
    plot().addDrawing(rect, [this, layer](QPainter& painter) {
      layer->paint(painter, plot().highlight(), plot().theme());
    });
  }
};

}  // namespace

View* makeAffinityView(Workspace& workspace) {
  return new AffinityView(workspace);
}

}  // namespace escm::ui

#include <QPainterPath>
#include <algorithm>

#include "ui/views/general/flow.h"
#include "ui/views/general/general_views.h"
#include "ui/views/general/plot_view.h"

namespace escm::ui {
namespace {

/// The outline of a band's first `count` points, at least `thinnest` pixels thick.
QPainterPath bandPath(const QCPAxisRect* rect, const Band& band, int count, double thinnest) {
  constexpr double kHalfBar = 0.08;
  const double x = band.snapshot + 1;
  const QPointF start = toPixel(rect, {band.bar ? x - kHalfBar : x + kHalfBar, band.startTop});
  const QPointF end = toPixel(rect, {band.bar ? x + kHalfBar : x + 1 - kHalfBar, band.endTop});
  const QPointF down(0, std::max(toPixel(rect, {x, band.startTop + count}).y() - start.y(), thinnest));
  const QPointF pull((end.x() - start.x()) / 2, 0);
  QPainterPath path(start);
  path.cubicTo(start + pull, end - pull, end);
  path.lineTo(end + down);
  path.cubicTo(end - pull + down, start + pull + down, start + down);
  return path;
}

class FlowView : public PlotView {
 public:
  explicit FlowView(Workspace& workspace) : PlotView(workspace, Change::Results | Change::Brush) {
    plot().setDrag(Drag::Pan);
    plot().describeAt = [this](QPointF pixel) { return describe(pixel); };
    plot().onClickAt = [this, goToSnapshot = plot().onClickAt](QPointF pixel) {
      const auto [diagram, band] = bandAt(pixel);
      this->workspace().setBrushed(band ? pointsOf(*band, *diagram->result) : std::vector<int>{});
      goToSnapshot(pixel);
    };
  }

 protected:
  void build() override {
    diagrams_.clear();
    for (const Side side : sidesWithResults()) {
      const std::shared_ptr<const Result>& result = workspace().result(side);
      Flow flow = flowOf(*result, workspace().brushed());
      int moves = 0;
      for (const Band& band : flow.bands) moves += band.from != band.to ? band.count : 0;
      const QString title =
          titleOf(side) +
          QString(moves == 1 ? ": %1 change of cluster" : ": %1 changes of cluster").arg(moves);
      QCPAxisRect* rect = addSnapshotAxes(side, "Points", title);
      QCPAxis* stack = rect->axis(QCPAxis::atLeft);
      countAlong(stack);
      setPaddedRange(stack, 0, flow.height);
      stack->setRangeReversed(true);
      stack->grid()->setVisible(false);
      plot().addDrawing(
          rect, [this, index = diagrams_.size()](QPainter& painter) { paint(painter, diagrams_[index]); });
      diagrams_.push_back({result, rect, std::move(flow)});
    }
    if (plot().exporting()) plot().setKey(classKey(workspace()));
  }

 private:
  struct Diagram {
    std::shared_ptr<const Result> result;
    QPointer<QCPAxisRect> rect;
    Flow flow;
  };

  void paint(QPainter& painter, const Diagram& diagram) const {
    const bool selecting = !plot().highlight().selected.empty();
    for (const Band& band : diagram.flow.bands) {
      const QColor colour = clusterColour(band.from);
      const int alpha = band.bar ? 255 : band.from == band.to ? 95 : 220;
      painter.fillPath(bandPath(diagram.rect, band, band.count, 0.8),
                       withAlpha(colour, selecting ? alpha / 4 : alpha));
      if (band.selected > 0) painter.fillPath(bandPath(diagram.rect, band, band.selected, 1.5), colour);
    }
  }

  std::pair<const Diagram*, const Band*> bandAt(QPointF pixel) const {
    std::pair<const Diagram*, const Band*> topmost;
    for (const Diagram& diagram : diagrams_) {
      if (!diagram.rect) continue;
      for (const Band& band : diagram.flow.bands) {
        const QRectF reach(pixel - QPointF(1, 2), QSizeF(2, 4));
        if (bandPath(diagram.rect, band, band.count, 0.8).intersects(reach)) topmost = {&diagram, &band};
      }
    }
    return topmost;
  }

  QString describe(QPointF pixel) const {
    const Band* band = bandAt(pixel).second;
    if (!band) return {};
    QString route = QString::fromStdString(workspace().className(band->from));
    if (band->from != band->to) route += " → " + QString::fromStdString(workspace().className(band->to));
    return route + QString(band->count == 1 ? ": %1 point" : ": %1 points").arg(band->count);
  }

  std::vector<Diagram> diagrams_;
};

}  // namespace

View* makeFlowView(Workspace& workspace) {
  return new FlowView(workspace);
}

}  // namespace escm::ui

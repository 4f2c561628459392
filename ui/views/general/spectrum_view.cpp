#include <algorithm>

#include "ui/views/general/general_views.h"
#include "ui/views/general/plot_view.h"

namespace escm::ui {
namespace {

class SpectrumView : public PlotView {
 public:
  explicit SpectrumView(Workspace& workspace) : PlotView(workspace, Change::Results | Change::Snapshot) {}

 protected:
  void build() override {
    const std::vector<Side> sides = sidesWithResults();
    for (const Side side : sides) {
      if (workspace().snapshot(side)->spectrum.size() > 1) addSpectrum(side);
    }
    if (!sides.empty() && plot().axisRectCount() == 0) {
      plot().setMessage("This method cuts no graph, so it has no spectrum. Choose another method.");
    }
  }

 private:
  /// Draws each eigenvalue's distance from 1, where gaps are ratios. The first is always 0, and is left out.
  void addSpectrum(Side side) {
    constexpr double kAsGoodAsZero = 1e-5;
    const Eigen::ArrayXd costs =
        (1 - workspace().snapshot(side)->spectrum.cast<double>().array()).max(kAsGoodAsZero);
    const auto count = static_cast<int>(costs.size());
    const int clusters = std::min(workspace().result(side)->clusters, count);
    QCPAxisRect* rect = plot().addAxes("Number of pieces", "1 − eigenvalue", titleOf(side));
    countAlong(rect->axis(QCPAxis::atBottom));
    rect->axis(QCPAxis::atBottom)->setRange(1.5, count + 0.5);
    if (clusters > 1 && clusters < count) addGap(rect, clusters, costs[clusters], costs[clusters - 1]);

    QVector<double> ranks;
    for (int rank = 2; rank <= count; ++rank) ranks << rank;
    const QVector<double> heights(costs.begin() + 1, costs.end());
    plot().addCurve(rect, ranks, heights, plot().theme().axis, {}, true);
    plot().addCurve(rect, ranks.first(clusters - 1), heights.first(clusters - 1), colourOf(side), {}, true);
    fitToCurves(rect->axis(QCPAxis::atLeft));
  }

  void addGap(QCPAxisRect* rect, int clusters, double above, double below) {
    plot().addDrawing(rect, [=, this](QPainter& painter) {
      const Theme& theme = plot().theme();
      const QPointF top = toPixel(rect, {clusters + 0.5, above});
      const double bottom = std::max(toPixel(rect, {0, below}).y(), top.y() + 1);
      constexpr double kLeastGap = 2;
      const bool gap = above >= kLeastGap * below;
      if (gap)
        painter.fillRect(QRectF(QPointF(rect->left(), top.y()), QPointF(rect->right(), bottom)),
                         withAlpha(theme.accent, 36));
      painter.setPen(QPen(theme.accent, 1, Qt::DashLine));
      painter.drawLine(QLineF(top.x(), rect->top(), top.x(), rect->bottom()));
      const QString text = QString(gap ? "gap after %1: %2 times" : "no gap after %1: only %2 times")
                               .arg(clusters)
                               .arg(above / below, 0, 'f', 1);
      const int width = painter.fontMetrics().horizontalAdvance(text) + 6;
      painter.setPen(theme.text);
      painter.drawText(
          QPointF(top.x() + width < rect->right() ? top.x() + 6 : top.x() - width, rect->bottom() - 5), text);
    });
  }
};

}  // namespace

View* makeSpectrumView(Workspace& workspace) {
  return new SpectrumView(workspace);
}

}  // namespace escm::ui

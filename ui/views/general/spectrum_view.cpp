#include <algorithm>

#include "ui/views/general/general_views.h"
#include "ui/views/general/plot_view.h"

namespace escm {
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
      plot().setMessage("k-means cuts no graph, so it has no spectrum. Choose another method.");
    }
  }

 private:
  void addSpectrum(Side side) {
    const Eigen::VectorXd values = workspace().snapshot(side)->spectrum.cast<double>();
    const auto count = static_cast<int>(values.size());
    const int clusters = std::min(workspace().result(side)->clusters, count);
    QCPAxisRect* rect = plot().addAxes("Rank", "Eigenvalue", titleOf(side));
    countAlong(rect->axis(QCPAxis::atBottom));
    rect->axis(QCPAxis::atBottom)->setRange(0.5, count + 0.5);
    if (clusters < count) addGap(rect, clusters, values[clusters - 1], values[clusters]);

    QVector<double> ranks;
    for (int rank = 1; rank <= count; ++rank) ranks << rank;
    const QVector<double> heights(values.begin(), values.end());
    plot().addCurve(rect, ranks, heights, plot().theme().axis, {}, true);
    plot().addCurve(rect, ranks.first(clusters), heights.first(clusters), colourOf(side), {}, true);
    fitToCurves(rect->axis(QCPAxis::atLeft));
  }

  void addGap(QCPAxisRect* rect, int clusters, double above, double below) {
    plot().addDrawing(rect, [=, this](QPainter& painter) {
      const Theme& theme = plot().theme();
      const QPointF top = toPixel(rect, {clusters + 0.5, above});
      const double bottom = std::max(toPixel(rect, {0, below}).y(), top.y() + 1);
      painter.fillRect(QRectF(QPointF(rect->left(), top.y()), QPointF(rect->right(), bottom)),
                       withAlpha(theme.accent, 36));
      painter.setPen(QPen(theme.accent, 1, Qt::DashLine));
      painter.drawLine(QLineF(top.x(), rect->top(), top.x(), rect->bottom()));
      const QString text = QString("gap %1 after %2").arg(above - below, 0, 'g', 2).arg(clusters);
      const int width = painter.fontMetrics().horizontalAdvance(text) + 6;
      painter.setPen(theme.text);
      painter.drawText(
          QPointF(top.x() - width > rect->left() ? top.x() - width : top.x() + 6, rect->bottom() - 5), text);
    });
  }
};

}  // namespace

View* makeSpectrumView(Workspace& workspace) {
  return new SpectrumView(workspace);
}

}  // namespace escm

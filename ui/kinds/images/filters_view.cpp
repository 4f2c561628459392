#include "ui/kinds/images/filters_view.h"

#include <algorithm>
#include <cmath>

#include "ui/views/general/plot_view.h"

namespace escm::ui {
namespace {

/// A square patch, stored column by column, with its greatest weight at an end of the scale.
QImage filterImage(const Vector& weights) {
  const int side = qRound(std::sqrt(weights.size()));
  const double greatest = weights.cwiseAbs().maxCoeff();
  const ColourScale scale{ColourMap::Balance, -greatest, greatest};
  QImage image(side, side, QImage::Format_RGB32);
  for (int i = 0; i < side * side; ++i) image.setPixel(i / side, i % side, scale.colourOf(weights[i]));
  return image;
}

void paintFilters(QPainter& painter, const Matrix& filters, const QRect& area) {
  const auto count = static_cast<int>(filters.cols());
  int columns = 1;
  int pitch = 0;
  for (int trial = 1; trial <= count; ++trial) {
    const int fits = std::min(area.width() / trial, area.height() / ((count + trial - 1) / trial));
    if (fits <= pitch) continue;
    pitch = fits;
    columns = trial;
  }
  const int side = pitch - std::max(2, pitch / 10);
  for (int filter = 0; filter < count && side > 0; ++filter) {
    const QPoint corner = area.topLeft() + pitch * QPoint(filter % columns, filter / columns);
    // Enlarged here, as PDF viewers would blur it.
    painter.drawImage(QRect(corner, QSize(side, side)),
                      filterImage(filters.col(filter)).scaled(2 * side, 2 * side));
  }
}

class FiltersView : public PlotView {
 public:
  explicit FiltersView(Workspace& workspace) : PlotView(workspace, Change::Results) {}

 protected:
  void build() override {
    for (const Side side : sidesWithResults()) {
      const std::shared_ptr<const Result> result = workspace().result(side);
      if (result->filters.size() == 0) continue;
      QCPAxisRect* rect =
          plot().addCanvas(titleOf(side) + QString(": %1 filters").arg(result->filters.cols()));
      plot().addDrawing(
          rect, [result, rect](QPainter& painter) { paintFilters(painter, result->filters, rect->rect()); });
      plot().setKey({.scale = ColourScale{ColourMap::Balance, -1, 1, "Weight, over the filter's greatest"}});
    }
    if (plot().axisRectCount() == 0) plot().setMessage("Run ISA or ISASP to see the filters that it learns.");
  }
};

}  // namespace

View* makeFiltersView(Workspace& workspace) {
  return new FiltersView(workspace);
}

}  // namespace escm::ui

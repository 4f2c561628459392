#include <algorithm>
#include <cmath>
#include <numeric>

#include "core/kinds/ocean/water.h"
#include "ui/kinds/ocean/ocean_plotting.h"
#include "ui/kinds/ocean/ocean_views.h"
#include "ui/views/general/plot_view.h"

namespace escm::ui {
namespace {

/// One channel at every step, averaged over the area of some cells; NaN where none was seen.
QVector<double> seriesOfCells(const Dataset& dataset, int channel, const std::vector<int>& points,
                              const Eigen::ArrayXd& areas) {
  QVector<double> series;
  for (const Matrix& step : dataset.steps) {
    double sum = 0;
    double area = 0;
    for (const int point : points) {
      if (std::isnan(step(channel, point))) continue;
      sum += areas[point] * step(channel, point);
      area += areas[point];
    }
    series.append(sum / area);
  }
  return series;
}

class SeriesView : public PlotView {
 public:
  explicit SeriesView(Workspace& workspace)
      : PlotView(workspace,
                 Change::Results | Change::Snapshot | Change::Names | Change::Pick | Change::Brush) {
    connect(level_, &QComboBox::activated, this, [this] { invalidate(Change::Brush); });
    controls().addWidget(level_);
    controls().addWidget(caption_, 1);
    // A click here moves through time, and must not drop the cell that is shown.
    plot().onPick = nullptr;
    plot().onBrush = nullptr;
    plot().onClickAt = [this](QPointF pixel) {
      if (const QCPAxisRect* rect = plot().axisRectAt(pixel))
        this->workspace().setStep(qRound(toCoordinates(rect, pixel).x()));
    };
  }

 private:
  struct Series {
    int channel;
    QVector<double> ofCell;
    QVector<double> ofSelection;
  };

  void refresh(Changes changes) override {
    const Dataset& dataset = *workspace().dataset();
    const std::vector<double>& levels = dataset.as<GridGeometry>().selection.levels;
    if (changes.testFlag(Change::Data)) {
      areas_ = cellAreas(dataset.as<GridGeometry>());
      QStringList names;
      for (const double level : levels)
        names.append(QString::fromStdString(core::levelText(level, dataset.as<GridGeometry>().levelUnit)));
      offerChoices(*level_, names);
    }
    if (changes.testAnyFlags(Change::Pick | Change::Brush)) {
      std::vector<int> cell;
      if (workspace().picked() != kNoPoint) cell = {workspace().picked()};
      series_.clear();
      for (int channel = 0; channel < std::ssize(dataset.channels); ++channel) {
        if (const auto& level = dataset.channels[channel].level;
            level && *level != levels[level_->currentIndex()])
          continue;
        series_.push_back({channel, seriesOfCells(dataset, channel, cell, areas_),
                           seriesOfCells(dataset, channel, workspace().brushed(), areas_)});
      }
    }
    PlotView::refresh(changes);
  }

  void build() override {
    const int picked = workspace().picked();
    const std::size_t selected = workspace().brushed().size();
    caption_->clear();
    if (picked == kNoPoint && selected == 0) {
      return plot().setMessage(
          "Click a cell on the map to see its record, or select several to see their mean.");
    }
    Key key;
    if (picked != kNoPoint) {
      const GridGeometry& grid = workspace().dataset()->as<GridGeometry>();
      const auto [row, column] = grid.cells[picked];
      key = classKeyIfExporting(plot(), workspace());
      key.entries.push_back(
          {latitudeText(grid.latitude(row, column)) + " " + longitudeText(grid.longitude(row, column)),
           plot().theme().text.rgb()});
      caption_->setText(
          "The strips show the cell's class: the left pane's above, the right pane's below. Click to go to a "
          "date.");
    }
    if (selected > 0)
      key.entries.push_back({QString("Mean of %1 selected").arg(selected), plot().theme().alarm.rgb()});
    for (const Series& series : series_) addSeries(series);
    plot().setKey(std::move(key));
  }

  void addSeries(const Series& series) {
    const Dataset& dataset = *workspace().dataset();
    const Theme& theme = plot().theme();
    QCPAxisRect* rect = plot().addAxes(
        {}, {},
        quantityLabel({core::channelTitle(dataset, series.channel), dataset.channels[series.channel].unit}));
    dateAlong(rect->axis(QCPAxis::atBottom), dataset);
    shadeSteps(plot(), rect, workspace().steps(), withAlpha(theme.accent, 28));
    QVector<double> steps(dataset.stepCount());
    std::iota(steps.begin(), steps.end(), 0);
    plot().addCurve(rect, steps, series.ofSelection, theme.alarm, {}, steps.size() <= 40);
    plot().addCurve(rect, steps, series.ofCell, theme.text, {}, steps.size() <= 40);
    ValueRange range;
    range.include(series.ofCell + series.ofSelection);
    const double roomForStrips = 0.08 * (range.high - range.low);
    ValueRange{range.low - roomForStrips, range.high + roomForStrips}.showOn(rect->axis(QCPAxis::atLeft));
    for (const Side side : kSides) addClassStrip(rect, side);
  }

  void addClassStrip(QCPAxisRect* rect, Side side) {
    const std::shared_ptr<const Result> result = workspace().result(side);
    if (!result || workspace().picked() == kNoPoint) return;
    plot().addDrawing(rect, [rect, result, side, point = workspace().picked()](QPainter& painter) {
      constexpr double kThickness = 7;
      const QCPAxis* axis = rect->axis(QCPAxis::atBottom);
      const double top = side == Side::Left ? rect->top() : rect->bottom() - kThickness;
      for (const SnapshotResult& snapshot : result->snapshots) {
        if (snapshot.labels[point] == kNoLabel) continue;
        painter.fillRect(QRectF(QPointF(axis->coordToPixel(snapshot.steps.first - 0.5), top),
                                QPointF(axis->coordToPixel(snapshot.steps.end() - 0.5), top + kThickness)),
                         clusterColour(snapshot.labels[point]));
      }
    });
  }

  QComboBox* level_ = new QComboBox;
  QLabel* caption_ = makeCaption();
  Eigen::ArrayXd areas_;
  std::vector<Series> series_;
};

}  // namespace

ViewSpec seriesViewSpec() {
  return {"Series", "What happened in one cell? Click it on the map to see its own record and classes.",
          [](const Dataset& dataset) { return dataset.stepCount() > 1; },
          [](Workspace& workspace) { return new SeriesView(workspace); }};
}

}  // namespace escm::ui

#include "ui/kinds/ocean/column_view.h"

#include <algorithm>

#include "core/io/input_stamp.h"

namespace escm::ui {

bool hasWaterColumn(const Dataset& dataset) {
  return dataset.as<GridGeometry>().levels.size() > 1;
}

ColumnView::ColumnView(Workspace& workspace, Changes interests)
    : PlotView(workspace, interests | Change::Results | Change::Snapshot | Change::Step | Change::Names),
      chooser_(new SideChooser([this] { invalidate(Change::Results); })),
      columns_([this] { invalidate(Change::Results); }) {
  controls().addWidget(chooser_);
  controls().addWidget(caption_, 1);
  controls().addWidget(progress_);
  columns_.onProgress([this](const Progress& progress) {
    progress_->setText(
        QString("Reading every level: %1 %").arg(qint64{100} * progress.done / std::max(progress.total, 1)));
  });
}

void ColumnView::refresh(Changes changes) {
  const std::shared_ptr<const Dataset>& dataset = workspace().dataset();
  if (changes.testFlag(Change::Data)) {
    constexpr std::size_t kBytesToKeep = 250'000'000;
    const std::size_t bytes =
        3 * sizeof(float) * dataset->pointCount() * dataset->as<GridGeometry>().levels.size();
    columns_.reset(std::max<std::size_t>(kBytesToKeep / bytes, 1));
  }
  side_ = chooser_->sideIn(workspace());
  columns_.get(steps(), [dataset, steps = steps(), stamp = workspace().stamp()](const Monitor& monitor) {
    // The other levels must come from the same version of the files as the one that was clustered.
    const auto requireUnchanged = [&] {
      if (io::changedSince(stamp, dataset->inputs))
        throw Error("{} has changed since it was read. Run reads it again.", dataset->name);
    };
    requireUnchanged();
    WaterColumns columns{steps, io::readWaterColumns(*dataset, steps, monitor)};
    requireUnchanged();
    return columns;
  });
  shown_ = columns_.error().empty() ? columns_.latest() : nullptr;
  if (!columns_.busy()) progress_->clear();
  prepare();
  PlotView::refresh(changes);
}

StepRange ColumnView::steps() const {
  const SnapshotResult* snapshot = workspace().snapshot(side_);
  return snapshot ? snapshot->steps : workspace().steps();
}

void ColumnView::explainWait() const {
  plot().setMessage(columns_.error().empty() ? "Reading the other levels…"
                                             : QString::fromStdString(columns_.error()));
}

QCPAxisRect* ColumnView::addDepthAxes(const QString& xLabel, const QString& title) const {
  const GridGeometry& grid = workspace().dataset()->as<GridGeometry>();
  const char* name = grid.levelUnit == "dbar" ? "Pressure" : (grid.levelUnit == "m" ? "Depth" : "Level");
  QCPAxisRect* rect = plot().addAxes(xLabel, quantityLabel({name, grid.levelUnit}), title);
  rect->axis(QCPAxis::atLeft)->setRangeReversed(true);
  rect->axis(QCPAxis::atLeft)->setRange(grid.levels.front(), grid.levels.back());
  return rect;
}

void ColumnView::markClusteredLevels(QCPAxisRect* rect) const {
  plot().addDrawing(rect, [this, rect, levels = workspace().dataset()->as<GridGeometry>().selection.levels](
                              QPainter& painter) {
    painter.setPen(QPen(plot().theme().faintText, 1, Qt::DashLine));
    for (const double level : levels) {
      const double y = rect->axis(QCPAxis::atLeft)->coordToPixel(level);
      painter.drawLine(QLineF(rect->left(), y, rect->right(), y));
    }
  });
}

void ColumnView::setCaption(const QString& text) const {
  caption_->setText(text);
}

}  // namespace escm::ui

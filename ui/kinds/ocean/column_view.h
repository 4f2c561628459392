#pragma once

#include "core/io/grid/water_column.h"
#include "ui/kinds/ocean/ocean_plotting.h"
#include "ui/views/general/plot_view.h"
#include "ui/views/prepared.h"

namespace escm::ui {

struct WaterColumns {
  StepRange steps;
  std::vector<io::ColumnField> fields;
};

bool hasWaterColumn(const Dataset& dataset);

/// A plot of the water above and below the clustered level, which is read in the background when needed.
class ColumnView : public PlotView {
 public:
  ColumnView(Workspace& workspace, Changes interests);
  bool busy() const override { return columns_.busy(); }

 protected:
  void refresh(Changes changes) override;
  /// Asks for what the plot will need; called on each refresh.
  virtual void prepare() {}

  Side side() const { return side_; }
  /// The side's snapshot, or the present step if it has no result.
  StepRange steps() const;
  /// Those of steps(), or of earlier ones while these are being read. If null, explainWait says why.
  const std::shared_ptr<const WaterColumns>& columns() const { return shown_; }
  void explainWait() const;
  /// Axes whose depth runs down.
  QCPAxisRect* addDepthAxes(const QString& xLabel, const QString& title) const;
  void markClusteredLevels(QCPAxisRect* rect) const;
  void setCaption(const QString& text) const;

 private:
  SideChooser* chooser_;
  QLabel* caption_ = makeCaption();
  QLabel* progress_ = new QLabel;
  Side side_ = Side::Left;
  Prepared<StepRange, WaterColumns> columns_;
  std::shared_ptr<const WaterColumns> shown_;
};

}  // namespace escm::ui

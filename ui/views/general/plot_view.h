#pragma once

#include <QHBoxLayout>

#include "ui/plot/pane_content.h"
#include "ui/plot/plot_widget.h"
#include "ui/views/view.h"

namespace escm {

/// A view that is one plot, which shares hover, pick and selection with the workspace.
class PlotView : public View {
 public:
  /// A change of interest, of data or of theme builds the plot again.
  PlotView(Workspace& workspace, Changes interests);

 protected:
  /// Fills the emptied plot, as PlotWidget::onBuild does. There is always a data set.
  virtual void build() = 0;
  PlotWidget& plot() const { return *plot_; }
  /// A row above the plot for the view's own controls, which call invalidate().
  QHBoxLayout& controls() const { return *controls_; }
  void refresh(Changes changes) override;

  /// The sides that hold a result of a method. If there are none, the plot says so.
  std::vector<Side> sidesWithResults() const;
  QString titleOf(Side side) const;
  QColor colourOf(Side side) const;

 private:
  Changes interests_;
  PlotWidget* plot_;
  QHBoxLayout* controls_;
};

inline constexpr Changes kHighlightChanges = Change::Hover | Change::Pick | Change::Brush;

Highlight highlightOf(const Workspace& workspace);

/// Sends a plot's hover, pick and selection to the workspace.
void reportPoints(PlotWidget& plot, Workspace& workspace);

/// What a side's pane shows now.
PaneContent contentOf(const Workspace& workspace, Side side);

/// A swatch and a name for each class.
Key classKey(const Workspace& workspace);

}  // namespace escm

#pragma once

#include <QHBoxLayout>

#include "ui/plot/pane_content.h"
#include "ui/plot/plot_widget.h"
#include "ui/views/view.h"

namespace escm::ui {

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
  /// Axes along the side's snapshots, numbered from 1, which mark the present one and go to one on a click.
  QCPAxisRect* addSnapshotAxes(Side side, const QString& yLabel, const QString& title = {});

 private:
  void goToSnapshotAt(QPointF pixel);

  Changes interests_;
  PlotWidget* plot_;
  QHBoxLayout* controls_;
  /// The data at the last refresh, which the view is known to suit.
  std::weak_ptr<const Dataset> suited_;
  std::vector<std::pair<QCPAxisRect*, Side>> snapshotAxes_;
};

/// While this view is open, both ends of its link are ringed.
inline constexpr const char* kLinkViewTitle = "Link";

/// What highlightOf and contentOf depend on, the backdrop apart.
inline constexpr Changes kHighlightChanges = Change::Hover | Change::Pick | Change::Brush;
inline constexpr Changes kContentChanges =
    Change::Data | Change::Results | Change::Step | Change::Overlay | Change::Names;

Highlight highlightOf(const Workspace& workspace);

/// Sends a plot's hover, pick and selection to the workspace.
void reportPoints(PlotWidget& plot, Workspace& workspace);

/// How the panes draw now; a figure drawn with it looks the same.
Look lookOf(const Workspace& workspace);

/// What a side's pane shows now.
PaneContent contentOf(const Workspace& workspace, Side side);

/// A swatch and a name for each class.
Key classKey(const Workspace& workspace);

}  // namespace escm::ui

#include "core/io/workspace/saved_work.h"
#include "ui/plot/pane_plot.h"
#include "ui/views/general/general_views.h"
#include "ui/views/general/plot_view.h"

namespace escm {
namespace {

constexpr Changes kPaneContentChanges = kContentChanges | Change::Backdrop;

class PaneView : public View {
 public:
  PaneView(Workspace& workspace, Side side)
      : View(workspace,
             kPaneContentChanges | kHighlightChanges | Change::Viewport | Change::Section | Change::Layout),
        side_(side),
        plot_(new PanePlot) {
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins({});
    row->addWidget(plot_);
    reportPoints(*plot_, workspace);
    plot_->onZoom = [&workspace](QRectF zoom) {
      workspace.setViewport(zoom.isNull() ? std::nullopt : std::optional(zoom));
    };
    plot_->onLine = [&workspace](QLineF line) { workspace.setSection({line.p1(), line.p2()}); };
  }

 protected:
  void refresh(Changes changes) override {
    const Workspace& state = workspace();
    if (changes & kPaneContentChanges) plot_->setContent(contentOf(state, side_));
    if (changes.testFlag(Change::Theme)) plot_->refresh();
    plot_->setHighlight(highlightOf(state));
    plot_->setZoom(state.viewport().value_or(QRectF()));
    const std::vector<QPointF>& section = state.section();
    plot_->setLine(section.empty() ? std::nullopt : std::optional(QLineF(section.front(), section.back())));
    const bool drawsLine = state.tool() == Tool::Section && state.dataset()->grid();
    plot_->setDrag(drawsLine ? Drag::Line : state.tool() == Tool::Brush ? Drag::Lasso : Drag::Pan);
  }

 private:
  Side side_;
  PanePlot* plot_;
};

class EmptyPaneView : public PlotView {
 public:
  explicit EmptyPaneView(Workspace& workspace) : PlotView(workspace, {}) {}

 protected:
  void build() override {
    plot().setMessage(
        "The points cannot be placed without the data. 3-D and the tabs below show the results.");
  }
};

}  // namespace

View* makePane(Workspace& workspace, Side side) {
  if (isStandIn(*workspace.dataset())) return new EmptyPaneView(workspace);
  return new PaneView(workspace, side);
}

}  // namespace escm

#include "ui/plot/pane_plot.h"
#include "ui/views/general/general_views.h"
#include "ui/views/general/plot_view.h"
#include "ui/views/kind_interface.h"

namespace escm::ui {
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
    const bool drawsLine = state.tool() == Tool::Section && interfaceOf(*state.dataset()).drawsSections;
    plot_->setDrag(drawsLine ? Drag::Line : state.tool() == Tool::Brush ? Drag::Lasso : Drag::Pan);
  }

 private:
  Side side_;
  PanePlot* plot_;
};

}  // namespace

View* makePane(Workspace& workspace, Side side) {
  return new PaneView(workspace, side);
}

}  // namespace escm::ui

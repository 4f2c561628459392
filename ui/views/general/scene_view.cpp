#include "ui/scene/scene_plot.h"
#include "ui/views/general/general_views.h"
#include "ui/views/general/plot_view.h"
#include "ui/views/kind_interface.h"

namespace escm::ui {
namespace {

/// A scene for each of some sides. All scenes of one sort in a window turn together.
class SceneView : public View {
 public:
  SceneView(Workspace& workspace, ScenePlot::SceneChoice choose, std::span<const Side> sides)
      : View(workspace, kContentChanges | kHighlightChanges | Change::Layout), choose_(choose) {
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins({});
    row->setSpacing(0);
    for (const Side side : sides) {
      auto* plot = new ScenePlot(choose);
      row->addWidget(plot, 1);
      reportPoints(*plot, workspace);
      plot->onCamera = [this](const std::optional<Camera>& camera) { turnAll(camera); };
      plots_.emplace_back(side, plot);
    }
  }

 protected:
  void refresh(Changes changes) override {
    for (const auto& [side, plot] : plots_) {
      plot->setHighlight(highlightOf(workspace()));
      plot->setDrag(workspace().tool() == Tool::Brush ? Drag::Lasso : Drag::Pan);
      if (changes & (kContentChanges | Change::Brush | Change::Theme))
        plot->setContent(contentOf(workspace(), side));
    }
  }

 private:
  void turnAll(const std::optional<Camera>& camera) const {
    QList<QWidget*> widgets = window()->findChildren<QWidget*>();
    widgets << window();
    for (QWidget* widget : widgets) {
      const auto* view = dynamic_cast<SceneView*>(widget);
      if (!view || view->choose_ != choose_) continue;
      for (const auto& [side, plot] : view->plots_) plot->setCamera(camera);
    }
  }

  ScenePlot::SceneChoice choose_;
  std::vector<std::pair<Side, ScenePlot*>> plots_;
};

}  // namespace

bool sceneAvailable() {
  return canDraw3d();
}

View* makeScenePane(Workspace& workspace, Side side) {
  return new SceneView(workspace, ownSceneOf, {&side, 1});
}

View* makeEmbeddingView(Workspace& workspace) {
  return new SceneView(workspace, nullptr, kSides);
}

}  // namespace escm::ui

#include "ui/views/general/plot_view.h"

#include <QVBoxLayout>
#include <algorithm>

namespace escm::ui {
namespace {

std::vector<std::string> classNamesOf(const Workspace& workspace) {
  std::vector<std::string> names(workspace.classCount());
  for (int label = 0; label < std::ssize(names); ++label) names[label] = workspace.className(label);
  return names;
}

}  // namespace

PlotView::PlotView(Workspace& workspace, Changes interests)
    : View(workspace, interests | kHighlightChanges | Change::Snapshot),
      interests_(interests | Change::Data | Change::Theme),
      plot_(new PlotWidget),
      controls_(new QHBoxLayout) {
  auto* column = new QVBoxLayout(this);
  column->setContentsMargins({});
  column->setSpacing(0);
  column->addLayout(controls_);
  column->addWidget(plot_, 1);
  controls_->setSpacing(6);
  reportPoints(*plot_, workspace);
  plot_->onClickAt = [this](QPointF pixel) { goToSnapshotAt(pixel); };
  plot_->onBuild = [this] {
    snapshotAxes_.clear();
    const auto& dataset = this->workspace().dataset();
    if (!dataset || dataset != suited_.lock()) return;
    plot_->setSimulated(dataset->simulated);
    build();
  };
}

void PlotView::refresh(Changes changes) {
  suited_ = workspace().dataset();
  if (controls_->count() > 0) controls_->setContentsMargins(8, 4, 8, 2);
  plot_->setHighlight(highlightOf(workspace()));
  if (changes & interests_) plot_->refresh();
  if (changes.testFlag(Change::Snapshot) && !snapshotAxes_.empty()) plot_->redraw();
}

std::vector<Side> PlotView::sidesWithResults() const {
  std::vector<Side> sides;
  for (const Side side : kSides) {
    if (workspace().result(side) && !workspace().shown(side).truth) sides.push_back(side);
  }
  if (sides.empty())
    plot_->setMessage("This view fills in when a run has finished. If none is under way, press Run.");
  return sides;
}

QString PlotView::titleOf(Side side) const {
  return QString::fromStdString(workspace().shown(side).title);
}

QColor PlotView::colourOf(Side side) const {
  return side == Side::Left ? plot_->theme().left : plot_->theme().right;
}

QCPAxisRect* PlotView::addSnapshotAxes(Side side, const QString& yLabel, const QString& title) {
  QCPAxisRect* rect = plot_->addAxes("Snapshot", yLabel, title);
  QCPAxis* axis = rect->axis(QCPAxis::atBottom);
  countAlong(axis);
  axis->grid()->setVisible(false);
  axis->setRange(0.5, static_cast<double>(workspace().result(side)->snapshots.size()) + 0.5);
  plot_->addDrawing(rect, [this, rect, axis, side](QPainter& painter) {
    const double now = workspace().snapshotIndex(side) + 1;
    const QRectF band(QPointF(axis->coordToPixel(now - 0.2) - 1, rect->top()),
                      QPointF(axis->coordToPixel(now + 0.2) + 1, rect->bottom() + 1));
    painter.fillRect(band, withAlpha(plot_->theme().accent, 36));
  });
  snapshotAxes_.emplace_back(rect, side);
  return rect;
}

void PlotView::goToSnapshotAt(QPointF pixel) {
  for (const auto& [rect, side] : snapshotAxes_) {
    if (!rect->rect().contains(pixel.toPoint()) || !workspace().result(side)) continue;
    const int last = static_cast<int>(workspace().result(side)->snapshots.size()) - 1;
    return workspace().setSnapshot(side, std::clamp(qRound(toCoordinates(rect, pixel).x()) - 1, 0, last));
  }
}

Highlight highlightOf(const Workspace& workspace) {
  return {.selected = workspace.brushed(),
          .hovered = workspace.hover(),
          .picked = workspace.picked(),
          .partner = workspace.activeView() == kLinkViewTitle ? workspace.partner() : kNoPoint};
}

void reportPoints(PlotWidget& plot, Workspace& workspace) {
  plot.onHover = [&workspace](int point) { workspace.setHover(point); };
  plot.onPick = [&workspace](int point) { workspace.setPicked(point); };
  plot.onBrush = [&workspace](std::vector<int> points) { workspace.setBrushed(std::move(points)); };
}

Look lookOf(const Workspace& workspace) {
  Look look{.overlay = workspace.overlay(),
            .channel = workspace.field(),
            .flipY = workspace.yUp(),
            .classNames = classNamesOf(workspace)};
  if (const auto& features = workspace.plottedFeatures()) {
    look.xChannel = (*features)[0];
    look.yChannel = (*features)[1];
  }
  return look;
}

PaneContent contentOf(const Workspace& workspace, Side side) {
  const Held& held = workspace.held(side);
  Look look = lookOf(workspace);
  if (held.overlay) {
    look.overlay = *held.overlay;
    look.channel = held.field;
  }
  return {.dataset = workspace.dataset(),
          .result = workspace.result(side),
          .other = workspace.result(opposite(side)),
          .step = held.step.value_or(workspace.step()),
          .look = look,
          .backdrop = held.step ? QImage() : workspace.backdrop(),
          .title = QString::fromStdString(workspace.shown(side).title),
          .since = workspace.held(opposite(side)).step.value_or(0),
          .ownDate = held.step || workspace.held(opposite(side)).step,
          .ownKey = workspace.overlay() != Overlay::Clusters};
}

Key classKey(const Workspace& workspace) {
  return clusterKey(*workspace.dataset(), workspace.classCount(), classNamesOf(workspace));
}

}  // namespace escm::ui

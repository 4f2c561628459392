#include "ui/window/legend.h"

#include <QScrollBar>
#include <QStyledItemDelegate>
#include <algorithm>

#include "ui/panels/widgets.h"
#include "ui/plot/kind_drawing.h"
#include "ui/plot/markers.h"

namespace escm::ui {
namespace {

class LegendDelegate : public QStyledItemDelegate {
 public:
  using QStyledItemDelegate::QStyledItemDelegate;

  QSize sizeHint(const QStyleOptionViewItem& option, const QModelIndex& index) const override {
    return {QStyledItemDelegate::sizeHint(option, index).width() + 14, option.fontMetrics.height() + 6};
  }
};

}  // namespace

Legend::Legend(Workspace& workspace) : workspace_(workspace) {
  setObjectName("legend");
  setItemDelegate(new LegendDelegate(this));
  setIconSize({14, 14});
  setFlow(LeftToRight);
  setFrameShape(NoFrame);
  setSelectionMode(NoSelection);
  setEditTriggers(DoubleClicked | EditKeyPressed);
  setFocusPolicy(Qt::TabFocus);
  setHorizontalScrollMode(ScrollPerPixel);
  setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
  setViewportMargins(8, 2, 8, 0);
  setRole(this, "sheet");
  const auto fitHeight = [this] {
    setFixedHeight(fontMetrics().height() + (horizontalScrollBar()->maximum() > 0 ? 19 : 11));
  };
  fitHeight();
  connect(horizontalScrollBar(), &QScrollBar::rangeChanged, this, fitHeight);
  connect(this, &QListWidget::itemClicked, this,
          [this](const QListWidgetItem* item) { brushClass(row(item)); });
  // Its first click selected the class.
  connect(this, &QListWidget::itemDoubleClicked, this, [this] { workspace_.setBrushed({}); });
  connect(this, &QListWidget::itemChanged, this, [this](const QListWidgetItem* item) {
    workspace_.setClassName(row(item), item->text().simplified().toStdString());
    fill();
  });
  workspace.onChange(this, Change::Results | Change::Names, [this](Changes) { fill(); });
  // The panes have keys of their own for the other overlays.
  workspace.onChange(this, Change::Overlay,
                     [this](Changes) { setVisible(workspace_.overlay() == Overlay::Clusters); });
}

void Legend::fill() {
  const QSignalBlocker quiet(this);
  const Dataset* dataset = workspace_.dataset().get();
  // Items are reused, so that a result that arrives does not break off a renaming.
  while (count() > workspace_.classCount()) delete item(count() - 1);
  for (int label = 0; label < workspace_.classCount(); ++label) {
    QListWidgetItem* entry = label < count() ? item(label) : new QListWidgetItem(this);
    entry->setFlags(Qt::ItemIsEnabled | Qt::ItemIsEditable);
    entry->setText(toQt(workspace_.className(label)));
    entry->setToolTip("Click to select its points; double-click to rename it");
    if (state() != EditingState) entry->setIcon(clusterIcon(label, drawingOf(*dataset).shapedMarkers));
  }
}

void Legend::brushClass(int label) {
  const SnapshotResult* snapshot = workspace_.snapshot(workspace_.leadingSide());
  if (!snapshot) return;
  std::vector<int> members;
  for (int point = 0; point < std::ssize(snapshot->labels); ++point) {
    if (snapshot->labels[point] == label) members.push_back(point);
  }
  if (members == workspace_.brushed()) members.clear();
  workspace_.setBrushed(std::move(members));
}

}  // namespace escm::ui

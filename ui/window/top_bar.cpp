#include "ui/window/top_bar.h"

#include <QAbstractItemView>
#include <QMenu>
#include <QPoint>

#include <utility>
#include "core/kinds/ocean/water.h"
#include "ui/panels/widgets.h"
#include "ui/window/recent.h"

namespace escm::ui {
namespace {

/// A null action is a separator.
QMenu* filledMenu(QMenu* menu, std::initializer_list<QAction*> actions) {
  for (QAction* action : actions) {
    if (action) {
      menu->addAction(action);
    } else {
      menu->addSeparator();
    }
  }
  return menu;
}

/// An overlay and its field, as one value for a combo box.
QPoint overlayKey(Overlay overlay, int field) {
  return {static_cast<int>(overlay), field};
}

}  // namespace

TopBar::TopBar(Workspace& workspace, const Actions& actions, Documents& documents)
    : workspace_(workspace), overlays_(new QComboBox) {
  setRole(this, "topBar");
  // On a narrow screen the buttons give way, rather than push the window off it.
  setMinimumWidth(900);
  auto* simulated = new QLabel("Simulated data");
  simulated->setObjectName("simulated");
  setRole(simulated, "badge");
  overlays_->setObjectName("show");
  overlays_->setFocusPolicy(Qt::TabFocus);
  overlays_->setMaxVisibleItems(20);
  overlays_->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
  overlays_->setMinimumContentsLength(11);
  overlays_->setToolTip("What colours the points (O)");

  auto* viewing = new QWidget;
  auto* tools = boxLayout<QHBoxLayout>(viewing, {}, 2);
  tools->addWidget(simulated, 0, Qt::AlignVCenter);
  tools->addSpacing(14);
  for (QAction* action : {actions.pan, actions.brush, actions.section, actions.flip, actions.fit}) {
    QToolButton* button = toolButton(action);
    connect(action, &QAction::enabledChanged, button, &QWidget::setVisible);
    tools->addWidget(button);
    button->hide();
  }
  tools->addSpacing(14);
  for (QAction* action : {actions.flat, actions.threeD})
    tools->addWidget(toolButton(action, Qt::ToolButtonTextOnly));
  tools->addSpacing(14);
  tools->addWidget(new QLabel("Show "));
  tools->addWidget(overlays_);

  auto* layout = boxLayout<QHBoxLayout>(this, {4, 3, 8, 3}, 2);
  layout->addWidget(makeMenus(actions, documents), 0, Qt::AlignVCenter);
  layout->addSpacing(12);
  for (QAction* action : {actions.open, actions.save, actions.run, actions.stop}) {
    layout->addWidget(toolButton(action, Qt::ToolButtonTextBesideIcon));
  }
  layout->addStretch();
  layout->addWidget(viewing);
  viewing->hide();

  connect(overlays_, &QComboBox::currentIndexChanged, this, [this] {
    const QPoint key = overlays_->currentData().toPoint();
    workspace_.setOverlay(static_cast<Overlay>(key.x()), key.y());
  });
  connect(actions.nextOverlay, &QAction::triggered, this,
          [this] { overlays_->setCurrentIndex((overlays_->currentIndex() + 1) % overlays_->count()); });
  workspace.onChange(this, Change::Overlay | Change::Results | Change::Names, [=, this](Changes changes) {
    const QSignalBlocker quiet(overlays_);
    if (changes & Change::Data) {
      viewing->show();
      simulated->setVisible(workspace_.dataset()->simulated);
    }
    if (!workspace_.dataset()) return;
    listOverlays();
    overlays_->setCurrentIndex(overlays_->findData(overlayKey(workspace_.overlay(), workspace_.field())));
  });
}

QMenuBar* TopBar::makeMenus(const Actions& actions, Documents& documents) {
  auto* bar = new QMenuBar;
  bar->setNativeMenuBar(false);
  bar->setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Fixed);
  QMenu* file = filledMenu(bar->addMenu("&File"), {actions.open, actions.openFolder});
  QMenu* recents = file->addMenu("Open &recent");
  connect(recents, &QMenu::aboutToShow, this, [recents, &documents] {
    recents->clear();
    for (const Recent& recent : recentWork()) {
      recents->addAction(plainCaption(recent.title()),
                         [&documents, recent] { documents.open(recent.request); });
    }
    if (recents->isEmpty()) recents->addAction("Nothing yet")->setEnabled(false);
  });
  filledMenu(file, {actions.motionDemo, actions.oceanDemo, nullptr, actions.chooseData, actions.teach,
                    actions.loadModel, nullptr, actions.save, actions.saveAs, nullptr});
  for (const Side side : kSides) {
    const auto index = static_cast<std::size_t>(side);
    const Actions::OfPane& own = actions.panes.at(index);
    paneMenus_.at(index) =
        filledMenu(file->addMenu(sideName(side) + " pane"),
                   {own.results, own.census, own.trends, own.picture, own.model, nullptr, own.command});
  }
  filledMenu(file, {actions.exportFigure, actions.exportView, actions.exportVideo, nullptr, actions.quit});
  filledMenu(bar->addMenu("&Run"),
             {actions.run, actions.stop, nullptr, actions.play, actions.earlier, actions.later,
              actions.earlierSnapshot, actions.laterSnapshot, actions.first, actions.last});
  filledMenu(bar->addMenu("&View"),
             {actions.flat, actions.threeD, nullptr, actions.pan, actions.brush, actions.section, nullptr,
              actions.fit, actions.flip, actions.clearSelection, actions.nextOverlay, actions.nextView,
              actions.previousView, nullptr, actions.sidePanel, actions.dark, actions.fullScreen});
  filledMenu(bar->addMenu("&Help"), {actions.tour, actions.shortcuts, actions.about});
  return bar;
}

void TopBar::listOverlays() {
  const Dataset& dataset = *workspace_.dataset();
  QStringList titles;
  QList<QPoint> keys;
  for (const OverlaySpec& spec : kOverlays) {
    if (!spec.suits(dataset)) continue;
    const auto offer = [&](const QString& title, int index) {
      titles << title;
      keys << overlayKey(spec.overlay, index);
    };
    if (spec.of == OverlayOf::Nothing) offer(spec.title, 0);
    for (int channel = 0; spec.of == OverlayOf::Channel && channel < std::ssize(dataset.channels); ++channel)
      offer(QString(spec.title).arg(toQt(core::channelTitle(dataset, channel))), channel);
    // The class that is shown stays listed when a run has fewer.
    const int classes =
        std::max(workspace_.classCount(), workspace_.overlay() == spec.overlay ? workspace_.field() + 1 : 0);
    for (int label = 0; spec.of == OverlayOf::Class && label < classes; ++label)
      offer(QString(spec.title).arg(toQt(workspace_.className(label))), label);
  }
  // Results arrive at any moment, and must not disturb an open list.
  if (std::exchange(overlayTitles_, titles) == titles) return;
  overlays_->clear();
  for (int item = 0; item < titles.size(); ++item) overlays_->addItem(titles[item], keys[item]);
  overlays_->view()->setMinimumWidth(std::min(overlays_->view()->sizeHintForColumn(0) + 24, 480));
}

}  // namespace escm::ui

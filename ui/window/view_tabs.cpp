#include "ui/window/view_tabs.h"

#include <QFrame>
#include <algorithm>

#include "ui/panels/widgets.h"
#include "ui/views/general/general_views.h"
#include "ui/views/kind_interface.h"

namespace escm::ui {

ViewTabs::ViewTabs(Workspace& workspace, QAction* exportView, std::vector<ViewSpec> last)
    : workspace_(workspace), last_(std::move(last)), bar_(new QTabBar), pages_(new QStackedWidget) {
  bar_->setObjectName("views");
  bar_->setDrawBase(false);
  bar_->setExpanding(false);
  bar_->setFocusPolicy(Qt::TabFocus);
  auto* strip = new QFrame;
  setRole(strip, "tabBar");
  auto* row = boxLayout<QHBoxLayout>(strip, {4, 0, 6, 0});
  row->addWidget(bar_, 1);
  row->addWidget(toolButton(exportView));
  auto* layout = boxLayout<QVBoxLayout>(this);
  layout->addWidget(strip);
  layout->addWidget(pages_, 1);
  pages_->setMinimumHeight(120);

  connect(bar_, &QTabBar::currentChanged, this,
          [this](int tab) { workspace_.setActiveView(listed_.at(tab)->spec().title); });
  workspace.onChange(this, Change::Layout, [this](Changes changes) {
    if (changes & Change::Data) listTabs();
    showActive();
  });
}

ViewSlot* ViewTabs::current() const {
  return listed_.empty() ? nullptr : listed_.at(bar_->currentIndex());
}

void ViewTabs::moveBy(int tabs) {
  if (bar_->count() > 0) bar_->setCurrentIndex((bar_->currentIndex() + tabs + bar_->count()) % bar_->count());
}

void ViewTabs::listTabs() {
  const QSignalBlocker quiet(bar_);
  while (bar_->count() > 0) bar_->removeTab(0);
  listed_.clear();
  const Dataset& dataset = *workspace_.dataset();
  if (std::exchange(kind_, &core::kindOf(dataset)) != &core::kindOf(dataset)) {
    while (pages_->count() > 0) delete pages_->widget(0);
    for (const std::vector<ViewSpec>& specs : {generalViews(), interfaceOf(dataset).views, last_}) {
      for (const ViewSpec& spec : specs) pages_->addWidget(new ViewSlot(workspace_, spec));
    }
  }
  for (int page = 0; page < pages_->count(); ++page) {
    auto* slot = static_cast<ViewSlot*>(pages_->widget(page));
    if (!slot->suitsData()) continue;
    bar_->setTabToolTip(bar_->addTab(toQt(slot->spec().title)), toQt(slot->spec().question));
    listed_.push_back(slot);
  }
  bar_->updateGeometry();  // A hidden bar does not do so by itself.
}

void ViewTabs::showActive() {
  if (listed_.empty()) return;
  const auto title = [](const ViewSlot* slot) { return slot->spec().title; };
  auto active = std::ranges::find(listed_, workspace_.activeView(), title);
  if (active == listed_.end())
    active = std::ranges::find(listed_, interfaceOf(*workspace_.dataset()).firstView, title);
  const QSignalBlocker quiet(bar_);
  bar_->setCurrentIndex(active == listed_.end() ? 0 : static_cast<int>(active - listed_.begin()));
  pages_->setCurrentWidget(current());
}

}  // namespace escm::ui

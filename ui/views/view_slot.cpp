#include "ui/views/view_slot.h"

#include <QTimer>
#include <QVBoxLayout>

namespace escm::ui {

ViewSlot::ViewSlot(Workspace& workspace, ViewSpec spec) : workspace_(workspace), spec_(std::move(spec)) {
  auto* layout = new QVBoxLayout(this);
  layout->setContentsMargins({});
  setProperty("role", "sheet");
  setAttribute(Qt::WA_StyledBackground);
  // A view's own wishes must not push the splitters about.
  setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
  workspace.onChange(this, Change::Data, [this](Changes) {
    if (view_ && (!suitsData() || &core::kindOf(*workspace_.dataset()) != kind_)) delete view_;
    fillSoon();
  });
}

bool ViewSlot::suitsData() const {
  return workspace_.dataset() && (!spec_.suits || spec_.suits(*workspace_.dataset()));
}

View* ViewSlot::view() {
  if (view_ || !suitsData()) return view_;
  kind_ = &core::kindOf(*workspace_.dataset());
  view_ = spec_.make(workspace_);
  layout()->addWidget(view_);
  view_->show();
  layout()->activate();
  return view_;
}

void ViewSlot::showEvent(QShowEvent* event) {
  QWidget::showEvent(event);
  fillSoon();
}

void ViewSlot::fillSoon() {
  QTimer::singleShot(0, this, [this] {
    if (isVisible()) view();
  });
}

}  // namespace escm::ui

#include "ui/views/view.h"

#include <QTimer>
#include <utility>

namespace escm::ui {

View::View(Workspace& workspace, Changes interests) : workspace_(workspace) {
  workspace.onChange(this, interests | Change::Data | Change::Theme,
                     [this](Changes changes) { invalidate(changes); });
}

void View::catchUp() {
  if (pending_ && workspace_.dataset()) refresh(std::exchange(pending_, {}));
}

void View::invalidate(Changes changes) {
  pending_ |= changes;
  if (!isVisible() || std::exchange(scheduled_, true)) return;
  QTimer::singleShot(0, this, [this] {
    scheduled_ = false;
    if (isVisible()) catchUp();
  });
}

void View::showEvent(QShowEvent* event) {
  QWidget::showEvent(event);
  invalidate({});
}

}  // namespace escm::ui

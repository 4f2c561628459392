#pragma once

#include <QFrame>
#include <QMenu>
#include <QStackedWidget>

#include "ui/model/session.h"
#include "ui/panels/widgets.h"
#include "ui/views/view_slot.h"

namespace escm::ui {

/// One pane: a heading that chooses what it shows and says how good that is, over its flat or 3-D picture.
class PaneFrame : public QFrame {
 public:
  /// `more` holds the pane's exports.
  PaneFrame(Session& session, Side side, QMenu* more);

  ViewSlot& picture() const { return *static_cast<ViewSlot*>(pictures_->currentWidget()); }

 private:
  void listChoices(QMenu& menu);
  void describe();

  Session& session_;
  Side side_;
  QToolButton* title_;
  ElidedLabel* summary_;
  QLabel* badge_;
  QStackedWidget* pictures_;
};

}  // namespace escm::ui

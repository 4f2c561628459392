#pragma once

#include <QStackedWidget>
#include <QTabBar>
#include <vector>

#include "ui/views/view_slot.h"

namespace escm::ui {

/// The views under the panes: a tab for each that suits the open data.
class ViewTabs : public QWidget {
 public:
  /// `last` follow the general views and those of the data's kind.
  ViewTabs(Workspace& workspace, QAction* exportView, std::vector<ViewSpec> last);

  /// Null if no data is open.
  ViewSlot* current() const;
  void moveBy(int tabs);

 private:
  void listTabs();
  void showActive();

  Workspace& workspace_;
  std::vector<ViewSpec> last_;
  const core::Kind* kind_ = nullptr;
  QTabBar* bar_;
  QStackedWidget* pages_;
  /// By tab.
  std::vector<ViewSlot*> listed_;
};

}  // namespace escm::ui

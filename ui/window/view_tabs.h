#pragma once

#include <QStackedWidget>
#include <QTabBar>
#include <vector>

#include "ui/views/view_slot.h"

namespace escm {

/// The views under the panes: a tab for each that suits the open data.
class ViewTabs : public QWidget {
 public:
  ViewTabs(Workspace& workspace, QAction* exportView);

  void add(ViewSpec spec);
  /// Null if no data is open.
  ViewSlot* current() const;
  void moveBy(int tabs);

 private:
  void listTabs();
  void showActive();

  Workspace& workspace_;
  QTabBar* bar_;
  QStackedWidget* pages_;
  /// By tab.
  std::vector<ViewSlot*> listed_;
};

}  // namespace escm

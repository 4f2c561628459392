#pragma once

#include <QFrame>
#include <QVBoxLayout>

#include "ui/window/actions.h"
#include "ui/window/documents.h"

namespace escm::ui {

/// What the window shows until data is open: the demos, a place to drop files, and recent work.
class StartPage : public QWidget {
 public:
  StartPage(const Actions& actions, Documents& documents);

  /// Lights the drop target while files are dragged over the window.
  void setDropping(bool dropping);

 private:
  QFrame* makeDropTarget(const Actions& actions);

  QFrame* dropTarget_;
};

}  // namespace escm::ui

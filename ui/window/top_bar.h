#pragma once

#include <QComboBox>
#include <QFrame>
#include <QLabel>
#include <QMenuBar>

#include "ui/window/actions.h"
#include "ui/window/documents.h"

namespace escm::ui {

/// The menus and the main buttons, in one row.
class TopBar : public QFrame {
 public:
  TopBar(Workspace& workspace, const Actions& actions, Documents& documents);

  QMenu* paneMenu(Side side) const { return paneMenus_.at(static_cast<std::size_t>(side)); }

 private:
  QMenuBar* makeMenus(const Actions& actions, Documents& documents);
  void listOverlays();

  Workspace& workspace_;
  std::array<QMenu*, 2> paneMenus_{};
  QComboBox* overlays_;
  QStringList overlayTitles_;
};

}  // namespace escm::ui

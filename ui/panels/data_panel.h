#pragma once

#include <QComboBox>
#include <QPushButton>
#include <array>

#include "ui/model/session.h"
#include "ui/panels/widgets.h"

namespace escm::ui {

/// What is open, and the settings that both sides share.
class DataPanel : public Fold {
 public:
  /// `choose` opens the dialog for a grid's region or a table's columns.
  DataPanel(Session& session, QAction* choose);

 private:
  QWidget* makeAxisChooser();
  void describe();
  void showAxes();

  Workspace& workspace_;
  ElidedLabel* name_;
  QLabel* size_;
  QPushButton* choose_;
  Fold* selection_;
  std::array<QComboBox*, 2> axes_{};
  QWidget* axisChooser_;
};

}  // namespace escm::ui

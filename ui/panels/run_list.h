#pragma once

#include <QTreeWidget>

#include "ui/model/session.h"
#include "ui/panels/widgets.h"

namespace escm::ui {

/// The method, and the settings that set this run apart: "LSTM-ESCM · lambda 0.1".
QString runTitle(const io::KeptRun& run);

/// Every run, newest first. Any can be put in either pane, whatever data it was made on.
class RunList : public Fold {
 public:
  explicit RunList(Session& session);

 private:
  void fill();
  void addRow(const io::Source& source, const io::KeptRun& run);
  int chosenRun() const;
  void remove();

  Session& session_;
  QTreeWidget* rows_;
  QWidget* buttons_;
};

}  // namespace escm::ui

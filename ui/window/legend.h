#pragma once

#include <QListWidget>

#include "ui/model/workspace.h"

namespace escm::ui {

/// The classes' colours and names, in one row. A click selects a class's points, and a double click renames
/// it.
class Legend : public QListWidget {
 public:
  explicit Legend(Workspace& workspace);

 private:
  void fill();
  void brushClass(int label);

  Workspace& workspace_;
};

}  // namespace escm::ui

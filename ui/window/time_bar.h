#pragma once

#include <QFrame>

#include "ui/panels/widgets.h"

namespace escm::ui {

class TimeSlider;

/// The playback buttons, the slider, and where in time the panes are.
class TimeBar : public QFrame {
 public:
  TimeBar(Workspace& workspace, const QList<QAction*>& buttons);

 private:
  void follow(Changes changes);
  QString positionText() const;

  Workspace& workspace_;
  TimeSlider* slider_;
  ElidedLabel* position_;
  std::vector<int> stops_;
};

}  // namespace escm::ui

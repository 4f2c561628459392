#pragma once

#include <QPointer>
#include <QScrollArea>
#include <string>

#include "ui/model/session.h"
#include "ui/panels/widgets.h"

namespace escm::ui {

/// The column of settings, runs and notes beside the panes.
class SidePanel : public QScrollArea {
 public:
  SidePanel(Session& session, QAction* chooseData);

  /// Puts the guided tour at the top. It ends when other data than the generated scene is opened.
  void startTour();
  /// Null if the option has no field here.
  QWidget* fieldOf(const std::string& option, Side side) const;
  /// Unfolds a field, and puts the cursor in it.
  void reveal(QWidget* field);

 private:
  Fold* makeMethodSection(Side side);
  void followScene();
  void showNotes();

  Session& session_;
  QVBoxLayout* column_;
  QPointer<QWidget> tour_;
  Fold* scene_;
  QPointer<QWidget> sceneControls_;
  /// The scene that the controls last asked for; remaking them for it would break off a drag.
  std::string askedScene_;
  Fold* notes_;
  QLabel* noteText_;
};

}  // namespace escm::ui

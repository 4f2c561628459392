#pragma once

#include <QAction>
#include <QWidget>
#include <array>

#include "ui/model/session.h"

namespace escm::ui {

/// Every command of the window, with its name, shortcut and icon. Those that only concern the session are
/// connected here, and all are enabled and ticked here; the window connects the rest.
class Actions : public QObject {
 public:
  struct OfPane {
    QAction* results;
    QAction* census;
    QAction* trends;
    QAction* picture;
    QAction* model;
    QAction* command;
  };

  Actions(Session& session, QWidget* window);

  /// Those that have a shortcut.
  QList<QAction*> withShortcuts() const;

  QAction *open, *openFolder, *motionDemo, *oceanDemo, *chooseData, *loadModel, *teach, *save, *saveAs, *quit;
  QAction *exportView, *exportFigure, *exportVideo;
  std::array<OfPane, 2> panes{};
  QAction *run, *stop;
  QAction *play, *earlier, *later, *earlierSnapshot, *laterSnapshot, *first, *last;
  QAction *flat, *threeD, *pan, *brush, *section, *fit, *flip, *clearSelection, *nextOverlay;
  QAction *nextView, *previousView, *sidePanel, *dark, *fullScreen;
  QAction *tour, *shortcuts, *about;

 private:
  QAction* add(const char* name, const QString& text, const QKeySequence& keys = {}, const QIcon& icon = {});
  void addFileActions();
  void addTimeActions();
  void addViewActions();
  void follow();

  Session& session_;
  QWidget* window_;
};

}  // namespace escm::ui

#pragma once

#include <QProgressBar>
#include <QStatusBar>
#include <QTimer>

#include "ui/model/session.h"
#include "ui/panels/widgets.h"

namespace escm::ui {

/// What is running and how far it is, on the left; what is under the mouse, on the right.
class StatusLine : public QStatusBar {
 public:
  /// `hoveredSide` says whose labels the read-out gives.
  StatusLine(Session& session, std::function<Side()> hoveredSide);

  /// Shows for a few seconds.
  void say(const QString& text);

 private:
  void showActivity();
  void showReadout();

  Session& session_;
  std::function<Side()> hoveredSide_;
  QProgressBar* bar_;
  ElidedLabel* activity_;
  ElidedLabel* readout_;
  QString said_;
  QTimer forget_;
};

}  // namespace escm::ui

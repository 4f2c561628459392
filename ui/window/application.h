#pragma once

#include <QApplication>

#include "ui/model/jobs/job.h"

namespace escm::ui {

/// Keeps an exception that escapes from an event's handler from ending the program, and the work with it.
class Application : public QApplication {
  Q_OBJECT

 public:
  using QApplication::QApplication;

  bool notify(QObject* receiver, QEvent* event) override;

 Q_SIGNALS:
  void failed(const Failure& failure);
};

}  // namespace escm::ui

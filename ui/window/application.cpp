#include "ui/window/application.h"

namespace escm::ui {

bool Application::notify(QObject* receiver, QEvent* event) {
  try {
    return QApplication::notify(receiver, event);
  } catch (const std::exception&) {
    // Later, as the handler may have been painting.
    QMetaObject::invokeMethod(
        this, [this, failure = currentFailure()] { Q_EMIT failed(failure); }, Qt::QueuedConnection);
    return true;
  }
}

}  // namespace escm::ui

#include "tests/window/random_user.h"

#include <qcustomplot.h>

#include <QTest>
#include <QThread>
#include <QWindow>
#include <array>

namespace escm::test {
namespace {

QWidget& frontOf(QWidget& window) {
  if (QWidget* popup = QApplication::activePopupWidget()) return *popup;
  return QApplication::activeModalWidget() ? *QApplication::activeModalWidget() : window;
}

/// An event may close the window that it is sent to.
QPointer<QWindow> handleOf(const QWidget& widget) {
  return widget.window()->windowHandle();
}

template <typename... Kinds>
bool isOneOf(const QWidget* widget) {
  return (qobject_cast<const Kinds*>(widget) || ...);
}

}  // namespace

RandomUser::RandomUser(QWidget& window, std::filesystem::path folder, int seed)
    : window_(window), folder_(std::move(folder)), random_(seed) {
  actInNestedLoops();
}

/// A press on a button with a menu returns only once that has closed.
void RandomUser::actInNestedLoops() {
  QTimer::singleShot(5, &lifetime_, [this] {
    actInNestedLoops();
    if (QThread::currentThread()->loopLevel() > 0) act();
  });
}

QList<QWidget*> RandomUser::controlsIn(QWidget& parent) {
  QList<QWidget*> controls = parent.findChildren<QWidget*>();
  controls << &parent;
  controls.removeIf([&](const QWidget* widget) {
    return !widget->isVisible() || !widget->isEnabled() || widget->rect().isEmpty() ||
           widget->window() != parent.window() ||
           !isOneOf<QCustomPlot, QAbstractButton, QAbstractSlider, QAbstractItemView, QAbstractSpinBox,
                    QComboBox, QLineEdit, QTabBar, QMenuBar, QMenu, QSplitterHandle, QDialog>(widget);
  });
  return controls;
}

QPoint RandomUser::placeIn(QWidget& widget) {
  for (QWidget* outer = widget.parentWidget(); outer && !outer->isWindow(); outer = outer->parentWidget()) {
    if (auto* area = qobject_cast<QScrollArea*>(outer)) area->ensureWidgetVisible(&widget);
  }
  return widget.mapTo(widget.window(), QPoint(random_.below(widget.width()), random_.below(widget.height())));
}

void RandomUser::click(QWidget& widget, int times) {
  const QPoint place = placeIn(widget);
  const QPointer<QWindow> handle = handleOf(widget);
  const Qt::MouseButton button = random_.below(8) == 0 ? Qt::RightButton : Qt::LeftButton;
  // Each event also runs the event loop, which may destroy the widget.
  const bool twice = times == 2 && widget.window() == &window_;
  QTest::mouseMove(handle, place);
  if (!handle) return;
  if (twice) return QTest::mouseDClick(handle, button, {}, place);
  QTest::mousePress(handle, button, {}, place);
  if (handle) QTest::mouseRelease(handle, button, {}, place);
}

void RandomUser::drag(QWidget& widget, Qt::MouseButton button, Qt::KeyboardModifiers keys) {
  const std::array path{placeIn(widget), placeIn(widget), placeIn(widget), placeIn(widget)};
  const QPointer<QWindow> handle = handleOf(widget);
  QTest::mousePress(handle, button, keys, path.front());
  for (const QPoint place : path) {
    if (handle) QTest::mouseMove(handle, place);
  }
  if (handle) QTest::mouseRelease(handle, button, keys, path.back());
}

void RandomUser::turnWheel(QWidget& widget) {
  const QPoint place = placeIn(widget);
  QWheelEvent turn(place, widget.window()->mapToGlobal(place), {},
                   {0, 120 * anyOf(std::array{-5, -1, 1, 2, 9})}, Qt::NoButton, {}, Qt::NoScrollPhase, false);
  QApplication::sendEvent(handleOf(widget), &turn);
}

void RandomUser::hover(QWidget& widget) {
  const QPointer<QWidget> alive = &widget;
  const QPoint place = placeIn(widget);
  QTest::mouseMove(handleOf(widget), place);
  if (!alive) return;
  QHelpEvent rest(QEvent::ToolTip, widget.mapFrom(widget.window(), place),
                  widget.window()->mapToGlobal(place));
  QApplication::sendEvent(&widget, &rest);
}

void RandomUser::pressKey(QWidget& front) {
  constexpr std::array kKeys{"Left",   "Right",  "Up",     "Down",        "Home",   "End",
                             "Space",  "Return", "Esc",    "Tab",         "F2",     "Delete",
                             "PgDown", "O",      "S",      "L",           "P",      "F",
                             "Ctrl+R", "Ctrl+2", "Ctrl+3", "Ctrl+PgDown", "Ctrl+0", "Shift+Right"};
  const QKeyCombination keys = QKeySequence(anyOf(kKeys))[0];
  const QPointer<QWindow> handle = handleOf(front);
  QTest::keyPress(handle, keys.key(), keys.keyboardModifiers());
  if (handle) QTest::keyRelease(handle, keys.key(), keys.keyboardModifiers());
}

void RandomUser::typeInto(QWidget& widget) {
  constexpr std::array kTexts{"",        "0",    "1",    "2",    "3",      "7",
                              "25",      "-1",   "0.5",  "auto", "1,2",    "-40,10",
                              "2006-03", "<b>&", "1e99", "1000", "a b \\", "temperature"};
  auto* line = qobject_cast<QLineEdit*>(&widget);
  if (!line) return click(widget, 1);
  const QPointer<QWindow> handle = handleOf(widget);
  line->setFocus();
  line->selectAll();
  const QString text = anyOf(kTexts);
  QTest::keyClick(handle, Qt::Key_Backspace);
  for (const QChar letter : text) {
    if (handle) QTest::keyClick(handle, letter.toLatin1());
  }
  if (handle) QTest::keyClick(handle, Qt::Key_Return);
}

void RandomUser::triggerAction() {
  QAction* action = anyOf(window_.actions());
  if (action->isEnabled()) action->trigger();
}

/// Gestures in a file dialog could rename or delete anything on the machine.
bool RandomUser::answerFileDialog() {
  auto* dialog = qobject_cast<QFileDialog*>(QApplication::activeModalWidget());
  if (!dialog) return false;
  if (dialog->acceptMode() == QFileDialog::AcceptOpen || random_.below(3) == 0) {
    dialog->reject();
    return true;
  }
  const QString extension = anyOf(dialog->nameFilters()).section('*', 1).chopped(1);
  auto* name = dialog->findChild<QLineEdit*>("fileNameEdit");
  name->setText((folder_ / std::to_string(++files_)).c_str() + extension);
  QTest::keyClick(name, Qt::Key_Return);
  return true;
}

void RandomUser::act() {
  // Quitting is one of the things that it tries.
  if (!window_.isVisible()) window_.show();
  if (answerFileDialog()) return;
  QWidget& front = frontOf(window_);
  if (!QApplication::activeWindow()) front.activateWindow();
  const QList<QWidget*> controls = controlsIn(front);
  QList<QWidget*> plots = controls;
  plots.removeIf([](const QWidget* widget) { return !isOneOf<QCustomPlot>(widget); });
  if (controls.isEmpty()) return pressKey(front);
  QWidget& widget = *anyOf(plots.isEmpty() || random_.below(3) > 0 ? controls : plots);
  switch (random_.below(12)) {
    case 0:
      return click(widget, 2);
    case 1:
      return drag(widget, anyOf(std::array{Qt::LeftButton, Qt::RightButton}),
                  anyOf(std::array{Qt::NoModifier, Qt::ShiftModifier}));
    case 2:
      return drag(widget);
    case 3:
      return turnWheel(widget);
    case 4:
      return hover(widget);
    case 5:
    case 6:
      return pressKey(front);
    case 7:
      return typeInto(widget);
    case 8:
      return &front == &window_ ? triggerAction() : pressKey(front);
    default:
      return click(widget, 1);
  }
}

void RandomUser::exercise(QWidget& widget) {
  const QPointer<QWidget> alive = &widget;
  const std::array<std::function<void()>, 8> gestures{
      [&] { hover(widget); },
      [&] { drag(widget); },
      [&] { turnWheel(widget); },
      [&] { drag(widget, Qt::RightButton); },
      [&] { drag(widget, Qt::LeftButton, Qt::ShiftModifier); },
      [&] { click(widget, 2); },
      [&] { click(widget, 1); },
      [&] { QTest::keyClick(&widget, Qt::Key_Down); }};
  for (const auto& gesture : gestures) {
    if (!alive || !alive->isVisible()) return;
    gesture();
    QApplication::processEvents();
    returnToWindow();
  }
}

void RandomUser::returnToWindow() {
  while (&frontOf(window_) != &window_) frontOf(window_).close();
  window_.show();
}

}  // namespace escm::test

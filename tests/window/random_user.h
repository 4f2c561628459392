#pragma once

#include <QWidget>
#include <filesystem>

#include "core/base/random.h"

namespace escm::test {

/// Uses a window at random. Events enter through the window system's side of Qt, so they reach what a hand
/// would reach: the widget on top, with its grabs, popups and shortcuts.
class RandomUser {
 public:
  /// Whatever it saves goes into `folder`.
  RandomUser(QWidget& window, std::filesystem::path folder, int seed);

  /// One gesture on any control of the menu, dialog or window that is in front.
  void act();
  /// Every kind of gesture, on this widget.
  void exercise(QWidget& widget);
  void drag(QWidget& widget, Qt::MouseButton button = Qt::LeftButton, Qt::KeyboardModifiers keys = {});
  void turnWheel(QWidget& widget);
  /// Closes menus and dialogs.
  void returnToWindow();

  /// The widgets under `parent` that can be seen and that answer to a mouse or keys.
  static QList<QWidget*> controlsIn(QWidget& parent);

 private:
  template <typename Items>
  auto anyOf(const Items& items) {
    return *std::next(std::begin(items), random_.below(static_cast<int>(std::size(items))));
  }

  QPoint placeIn(QWidget& widget);
  void click(QWidget& widget, int times);
  void hover(QWidget& widget);
  void pressKey(QWidget& front);
  void typeInto(QWidget& widget);
  void triggerAction();
  bool answerFileDialog();
  void actInNestedLoops();

  QWidget& window_;
  std::filesystem::path folder_;
  Random random_;
  int files_ = 0;
  QObject lifetime_;
};

}  // namespace escm::test

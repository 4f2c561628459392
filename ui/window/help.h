#pragma once

#include <QAction>
#include <QWidget>

namespace escm::ui {

void showShortcuts(QWidget* window, const QList<QAction*>& actions);

void showAbout(QWidget* window);

}  // namespace escm::ui

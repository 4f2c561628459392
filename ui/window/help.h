#pragma once

#include <QAction>
#include <QWidget>

namespace escm {

void showShortcuts(QWidget* window, const QList<QAction*>& actions);

void showAbout(QWidget* window);

}  // namespace escm

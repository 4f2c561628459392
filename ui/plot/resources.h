#pragma once

#include <QByteArray>
#include <QIcon>

namespace escm::ui {

/// A file of resources/ that is compiled into the program: "land/land-50m.json".
QByteArray resourceBytes(const QString& name);

QIcon applicationIcon();

}  // namespace escm::ui

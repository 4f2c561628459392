#include "ui/plot/resources.h"

#include <QPixmap>
#include <QResource>

// A static library's resources are linked only if they are named, and Qt needs that outside any namespace.
static void linkDrawingResources() {
  Q_INIT_RESOURCE(drawing);
}

namespace escm::ui {

QByteArray resourceBytes(const QString& name) {
  linkDrawingResources();
  return QResource(":/" + name).uncompressedData();
}

QIcon applicationIcon() {
  return QPixmap::fromImage(QImage::fromData(resourceBytes("icons/escm-studio.png")));
}

}  // namespace escm::ui

#include "ui/views/view_export.h"

#include <QAbstractButton>
#include <QAbstractScrollArea>
#include <QAbstractSlider>
#include <QAbstractSpinBox>
#include <QComboBox>
#include <QLabel>
#include <QLineEdit>
#include <algorithm>

#include "ui/plot/plot_widget.h"

namespace escm {
namespace {

template <typename... Kinds>
bool isWidgetOf(const QWidget* widget) {
  return (qobject_cast<const Kinds*>(widget) || ...);
}

void collectContent(QWidget* widget, const View& view, std::vector<QWidget*>& content) {
  if (!widget->isVisibleTo(&view) || (widget->isWindow() && widget != &view) ||
      isWidgetOf<QAbstractButton, QAbstractSlider, QAbstractSpinBox, QComboBox, QLineEdit>(widget)) {
    return;
  }
  const QList<QWidget*> children = widget->findChildren<QWidget*>(Qt::FindDirectChildrenOnly);
  if (children.isEmpty() || isWidgetOf<QAbstractScrollArea, QCustomPlot>(widget)) {
    content.push_back(widget);
    return;
  }
  for (QWidget* child : children) collectContent(child, view, content);
}

}  // namespace

Picture pictureOf(View& view, PictureFormat format) {
  view.catchUp();
  std::vector<QWidget*> content;
  collectContent(&view, view, content);
  const auto placeOf = [&](const QWidget* widget) {
    return QRect(widget->mapTo(&view, QPoint()), widget->size());
  };
  // Labels outside the rest are those of controls.
  QRect page;
  for (const QWidget* widget : content) page |= isWidgetOf<QLabel>(widget) ? QRect() : placeOf(widget);
  if (page.isEmpty()) page = view.rect();
  return paintPicture(format, page.size(), 2, [&](QPaintDevice& device) {
    QCPPainter painter(&device);
    painter.fillRect(QRect({}, page.size()), currentTheme().background);
    for (QWidget* widget : content) {
      painter.save();
      painter.translate(placeOf(widget).topLeft() - page.topLeft());
      if (auto* plot = dynamic_cast<PlotWidget*>(widget)) {
        plot->paintForExport(painter);
      } else {
        widget->render(&painter, {}, {}, QWidget::DrawChildren);
      }
      painter.restore();
    }
  });
}

}  // namespace escm

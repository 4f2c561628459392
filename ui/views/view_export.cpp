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

namespace escm::ui {
namespace {

template <typename... Kinds>
bool isWidgetOf(const QWidget* widget) {
  return (qobject_cast<const Kinds*>(widget) || ...);
}

bool isControl(const QWidget* widget) {
  return isWidgetOf<QAbstractButton, QAbstractSlider, QAbstractSpinBox, QComboBox, QLineEdit>(widget);
}

void collectContent(QWidget* widget, const View& view, std::vector<QWidget*>& content) {
  if (!widget->isVisibleTo(&view) || (widget->isWindow() && widget != &view)) return;
  const QList<QWidget*> children = widget->findChildren<QWidget*>(Qt::FindDirectChildrenOnly);
  if (children.isEmpty() || isControl(widget) || isWidgetOf<QAbstractScrollArea, QCustomPlot>(widget)) {
    content.push_back(widget);
    return;
  }
  for (QWidget* child : children) collectContent(child, view, content);
}

}  // namespace

Picture pictureOf(View& view, PictureFormat format, bool simulated) {
  view.catchUp();
  std::vector<QWidget*> content;
  collectContent(&view, view, content);
  const auto placeOf = [&](const QWidget* widget) {
    return QRect(widget->mapTo(&view, QPoint()), widget->size());
  };
  // A label before a control is about that control; any other is a caption.
  QRegion beforeControls;
  for (const QWidget* widget : content) {
    if (isControl(widget))
      beforeControls += QRect(0, placeOf(widget).top(), placeOf(widget).left(), widget->height());
  }
  std::erase_if(content, [&](const QWidget* widget) {
    return isControl(widget) || (isWidgetOf<QLabel>(widget) && beforeControls.intersects(placeOf(widget)));
  });
  QRect page;
  for (const QWidget* widget : content) page |= placeOf(widget);
  if (page.isEmpty()) page = view.rect();
  // Plots label simulated data themselves.
  const bool needsLabel = simulated && std::ranges::none_of(content, isWidgetOf<QCustomPlot>);
  if (needsLabel) page.adjust(0, 0, 0, 2 * view.fontMetrics().height());
  return paintPicture(format, page.size(), 2, [&](QPaintDevice& device) {
    QCPPainter painter(&device);
    painter.fillRect(QRect({}, page.size()), currentTheme().background);
    if (needsLabel) {
      painter.setPen(currentTheme().caution);
      painter.drawText(QRect({}, page.size() - QSize(8, 6)), Qt::AlignRight | Qt::AlignBottom,
                       "Simulated data");
    }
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

}  // namespace escm::ui

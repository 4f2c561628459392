#include "ui/kinds/ocean/ocean_plotting.h"

#include <algorithm>
#include <cmath>

#include "ui/views/general/plot_view.h"

namespace escm::ui {
namespace {

/// Whole years on a long monthly record; otherwise as many steps' names as there is room for.
class StepTicker : public QCPAxisTicker {
 public:
  StepTicker(const QCPAxis* axis, const Dataset& dataset) : axis_(axis), names_(dataset.stepNames) {
    const GridGeometry& grid = dataset.as<GridGeometry>();
    if (grid.monthly && grid.dates.size() >= 36) firstMonth_ = monthNumber(grid.dates.front());
    setTickOrigin(firstMonth_ ? -*firstMonth_ : 0);
  }

 protected:
  double getTickStep(const QCPRange& range) override {
    const double labels = std::max(2.0, axis_->axisRect()->width() / (firstMonth_ ? 55.0 : 100.0));
    const double unit = firstMonth_ ? 12 : 1;
    return unit * std::ceil(range.size() / unit / labels);
  }

  int getSubTickCount(double /*tickStep*/) override { return 0; }

  QString getTickLabel(double tick, const QLocale&, QChar, int) override {
    const int step = qRound(tick);
    if (firstMonth_) return QString::number(firstOfMonth(*firstMonth_ + step).year);
    return step >= 0 && step < std::ssize(names_) ? QString::fromStdString(names_[step])
                                                  : QString::number(step + 1);
  }

 private:
  const QCPAxis* axis_;
  std::vector<std::string> names_;
  std::optional<int> firstMonth_;
};

}  // namespace

void ValueRange::showOn(QCPAxis* axis) const {
  if (low <= high) setPaddedRange(axis, low, high);
}

QString quantityLabel(const Channel& channel) {
  return QString::fromStdString(channel.unit.empty() ? channel.name
                                                     : channel.name + " (" + channel.unit + ")");
}

void dateAlong(QCPAxis* axis, const Dataset& dataset) {
  axis->setTicker(QSharedPointer<StepTicker>::create(axis, dataset));
  axis->setRange(-0.5, dataset.stepCount() - 0.5);
}

void shadeSteps(PlotWidget& plot, QCPAxisRect* rect, StepRange steps, const QColor& colour) {
  plot.addDrawing(rect, [=](QPainter& painter) {
    const QCPAxis* axis = rect->axis(QCPAxis::atBottom);
    painter.fillRect(QRectF(QPointF(axis->coordToPixel(steps.first - 0.5), rect->top()),
                            QPointF(axis->coordToPixel(steps.end() - 0.5), rect->bottom())),
                     colour);
  });
}

Key classKeyIfExporting(const PlotWidget& plot, const Workspace& workspace) {
  return plot.exporting() ? classKey(workspace) : Key();
}

std::vector<int> pointsOfClass(const SnapshotResult& snapshot, int label) {
  std::vector<int> points;
  for (int point = 0; point < std::ssize(snapshot.labels); ++point) {
    if (snapshot.labels[point] == label) points.push_back(point);
  }
  return points;
}

QLabel* makeCaption() {
  auto* caption = new QLabel;
  caption->setTextFormat(Qt::PlainText);
  caption->setForegroundRole(QPalette::PlaceholderText);
  caption->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
  return caption;
}

void offerChoices(QComboBox& box, const QStringList& items) {
  box.setVisible(items.size() > 1);
  QStringList present;
  for (int index = 0; index < box.count(); ++index) present.append(box.itemText(index));
  if (present == items) return;
  const int chosen = box.currentIndex();
  box.setSizeAdjustPolicy(QComboBox::AdjustToContents);
  box.clear();
  box.addItems(items);
  box.setCurrentIndex(chosen >= 0 && chosen < items.size() ? chosen : 0);
}

SideChooser::SideChooser(const std::function<void()>& changed) {
  setToolTip("Whose classes to show");
  connect(this, &QComboBox::activated, this, changed);
}

Side SideChooser::sideIn(const Workspace& workspace) {
  std::vector<Side> sides;
  QStringList titles;
  for (const Side side : kSides) {
    if (!workspace.result(side)) continue;
    sides.push_back(side);
    titles.append(QString::fromStdString(workspace.shown(side).title));
  }
  offerChoices(*this, titles);
  return sides.empty() ? Side::Left : sides[currentIndex()];
}

}  // namespace escm::ui

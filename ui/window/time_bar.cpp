#include "ui/window/time_bar.h"

#include <QMouseEvent>
#include <QPainter>
#include <QSlider>
#include <algorithm>

#include "ui/model/playback.h"
#include "ui/plot/theme.h"

namespace escm::ui {

/// A slider whose track is cut into the snapshots.
class TimeSlider : public QSlider {
 public:
  TimeSlider() : QSlider(Qt::Horizontal) {
    setFocusPolicy(Qt::TabFocus);
    setMinimumSize(120, 20);
  }

  /// The values at which snapshots start, rising from 0.
  void setCuts(std::vector<int> cuts) {
    cuts_ = std::move(cuts);
    update();
  }

 protected:
  void mousePressEvent(QMouseEvent* event) override { mouseMoveEvent(event); }
  void mouseMoveEvent(QMouseEvent* event) override {
    setValue(static_cast<int>((event->position().x() - kMargin) / valueWidth()));
  }

  void paintEvent(QPaintEvent* /*event*/) override {
    const Theme& theme = currentTheme();
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(Qt::NoPen);
    const double middle = height() / 2.0;
    const auto place = [&](double value) { return kMargin + value * valueWidth(); };
    const double gap = std::ssize(cuts_) * 8 < width() ? 1.5 : -1;
    for (std::size_t cut = 0; cut < cuts_.size(); ++cut) {
      const int end = cut + 1 < cuts_.size() ? cuts_[cut + 1] : maximum() + 1;
      painter.setBrush(value() >= cuts_[cut] && value() < end ? theme.accent : theme.muted);
      painter.drawRoundedRect(
          QRectF(QPointF(place(cuts_[cut]) + gap, middle - 2.5), QPointF(place(end) - gap, middle + 2.5)), 2,
          2);
    }
    painter.setPen(QPen(hasFocus() ? theme.text : theme.accent, 2));
    painter.setBrush(theme.background);
    painter.drawEllipse(QPointF(place(value() + 0.5), middle), 6, 6);
  }

 private:
  static constexpr double kMargin = 8;
  double valueWidth() const { return (width() - 2 * kMargin) / (maximum() + 1); }

  std::vector<int> cuts_;
};

TimeBar::TimeBar(Workspace& workspace, const QList<QAction*>& buttons)
    : workspace_(workspace), slider_(new TimeSlider), position_(new ElidedLabel) {
  setRole(this, "timeBar");
  slider_->setObjectName("time");
  slider_->setAccessibleName("Time");
  position_->setObjectName("position");
  position_->setFixedWidth(
      fontMetrics().horizontalAdvance("Snapshot 88 / 88  ·  May 2006 – May 2007  ·  held"));
  auto* layout = boxLayout<QHBoxLayout>(this, {6, 3, 6, 3}, 2);
  for (QAction* action : buttons) layout->addWidget(toolButton(action));
  layout->addWidget(slider_, 1);
  layout->addSpacing(6);
  layout->addWidget(position_);
  connect(slider_, &QSlider::valueChanged, this, [this](int stop) { workspace_.setStep(stops_.at(stop)); });
  workspace.onChange(this, Change::Step | Change::Results, [this](Changes changes) { follow(changes); });
}

void TimeBar::follow(Changes changes) {
  if (!workspace_.dataset()) return;
  const QSignalBlocker quiet(slider_);
  if (changes & Change::Results) {
    setVisible(workspace_.dataset()->stepCount() > 1);
    stops_ = playbackStops(workspace_);
    slider_->setMaximum(static_cast<int>(stops_.size()) - 1);
    std::vector<int> cuts{0};
    if (const auto& result = workspace_.result(workspace_.leadingSide())) {
      for (const SnapshotResult& snapshot : result->snapshots) {
        const int cut =
            static_cast<int>(std::ranges::lower_bound(stops_, snapshot.steps.first) - stops_.begin());
        if (cut > 0) cuts.push_back(cut);
      }
    }
    slider_->setCuts(std::move(cuts));
  }
  slider_->setValue(currentStop(workspace_, stops_));
  position_->setText(positionText());
}

QString TimeBar::positionText() const {
  const Dataset& dataset = *workspace_.dataset();
  const Side side = workspace_.leadingSide();
  QStringList parts;
  if (const auto& result = workspace_.result(side)) {
    parts
        << QString("Snapshot %1 / %2").arg(workspace_.snapshotIndex(side) + 1).arg(result->snapshots.size());
  }
  parts << (core::kindOf(dataset).moves
                ? QString("Frame %1 / %2").arg(workspace_.step() + 1).arg(dataset.stepCount())
                : toQt(capitalised(core::describeTime(dataset, workspace_.steps()))));
  if (std::ranges::any_of(kSides, [&](Side each) {
        return workspace_.snapshot(each) && workspace_.snapshot(each)->heldOut;
      })) {
    parts << "held out";
  }
  return parts.join("  ·  ");
}

}  // namespace escm::ui

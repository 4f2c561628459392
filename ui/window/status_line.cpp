#include "ui/window/status_line.h"

#include "ui/window/readout.h"

namespace escm::ui {

StatusLine::StatusLine(Session& session, std::function<Side()> hoveredSide)
    : session_(session),
      hoveredSide_(std::move(hoveredSide)),
      bar_(new QProgressBar),
      activity_(new ElidedLabel("faint")),
      readout_(new ElidedLabel) {
  bar_->setTextVisible(false);
  bar_->setFixedWidth(140);
  activity_->setObjectName("activity");
  readout_->setObjectName("readout");
  readout_->setAlignment(Qt::AlignRight | Qt::AlignVCenter);
  auto* row = new QWidget;
  auto* layout = boxLayout<QHBoxLayout>(row, {10, 0, 10, 0}, 10);
  layout->addWidget(bar_);
  layout->addWidget(activity_, 1);
  layout->addWidget(readout_);
  addPermanentWidget(row, 1);
  setSizeGripEnabled(false);

  forget_.setSingleShot(true);
  forget_.callOnTimeout([this] { say({}); });
  connect(&session.activity(), &Activity::changed, this, &StatusLine::showActivity);
  session.workspace().onChange(
      this, Change::Hover | Change::Pick | Change::Brush | Change::Step | Change::Results | Change::Names,
      [this](Changes) { showReadout(); });
  showActivity();
}

void StatusLine::say(const QString& text) {
  said_ = text;
  if (!text.isEmpty()) forget_.start(8000);
  showActivity();
}

void StatusLine::showActivity() {
  const std::vector<TrackedJob*>& jobs = session_.activity().running();
  QStringList parts;
  if (!said_.isEmpty()) parts << said_;
  for (const TrackedJob* job : jobs) {
    const Progress& progress = job->progress();
    QString text = toQt(job->title());
    if (!progress.stage.empty())
      text += ": " + toQt(progress.stage).left(1).toLower() + toQt(progress.stage).mid(1);
    parts << text + (progress.total > 0 ? QString(" %1 / %2").arg(progress.done).arg(progress.total) : "…");
  }
  activity_->setText(parts.isEmpty() ? "Ready" : parts.join("   ·   "));
  bar_->setVisible(!jobs.empty());
  if (jobs.empty()) return;
  bar_->setMaximum(jobs.front()->progress().total);
  bar_->setValue(jobs.front()->progress().done);
}

void StatusLine::showReadout() {
  const Workspace& workspace = session_.workspace();
  const int point = workspace.hover() != kNoPoint ? workspace.hover() : workspace.picked();
  QStringList parts;
  if (point != kNoPoint) parts << pointReadout(workspace, hoveredSide_(), point);
  if (!workspace.brushed().empty()) parts << QString("%1 selected").arg(workspace.brushed().size());
  readout_->setText(parts.join("   ·   "));
}

}  // namespace escm::ui

#include "ui/window/pane_frame.h"

#include <QActionGroup>

#include "core/methods/method.h"
#include "ui/panels/icons.h"
#include "ui/panels/run_list.h"
#include "ui/views/general/general_views.h"

namespace escm::ui {
namespace {

QString paneSummary(const Workspace& workspace, Side side) {
  const Shown& shown = workspace.shown(side);
  if (!shown.result) return {};
  const Result& result = *shown.result;
  QStringList parts;
  if (result.score) parts << "error " + percentText(result.score->error);
  if (!result.score)
    parts << QString("%1 %2")
                 .arg(result.clusters)
                 .arg(shown.truth ? "classes" : core::kindOf(*workspace.dataset()).nouns.clusters);
  if (result.explainsNext) parts << "explains " + percentText(*result.explainsNext) + " of the next window";
  if (result.complete && !shown.truth)
    parts << QString::number(result.seconds, 'f', result.seconds < 10 ? 2 : 0) + " s";
  return parts.join("  ·  ");
}

/// A button whose menu lets the pane keep the present date or colouring.
QToolButton* makeHoldButton(Workspace& workspace, Side side) {
  auto* button = new QToolButton;
  button->setObjectName("hold");
  button->setToolTip("Keep this pane at a date or a colouring of its own");
  button->setMenu(new QMenu(button));
  QAction* date = button->menu()->addAction("Hold this date", button, [&workspace, side](bool on) {
    Held held = workspace.held(side);
    held.step = on ? std::optional(workspace.step()) : std::nullopt;
    workspace.setHeld(side, held);
  });
  QAction* colouring = button->menu()->addAction("Hold this colouring", button, [&workspace, side](bool on) {
    workspace.setHeld(side, {workspace.held(side).step,
                             on ? std::optional(workspace.overlay()) : std::nullopt, workspace.field()});
  });
  for (QAction* action : {date, colouring}) action->setCheckable(true);
  workspace.onChange(button, Change::Overlay, [=, &workspace](Changes) {
    const Held& held = workspace.held(side);
    date->setChecked(held.step.has_value());
    colouring->setChecked(held.overlay.has_value());
    button->setText(held.step || held.overlay ? "Held" : "Hold");
  });
  return button;
}

}  // namespace

PaneFrame::PaneFrame(Session& session, Side side, QMenu* more)
    : session_(session),
      side_(side),
      title_(new QToolButton),
      summary_(new ElidedLabel("faint")),
      badge_(new QLabel),
      pictures_(new QStackedWidget) {
  Workspace& workspace = session.workspace();
  setObjectName(sideName(side).toLower() + "Pane");
  setRole(this, "sheet");
  setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Expanding);
  pictures_->setMinimumHeight(140);
  for (const auto make : {makePane, makeScenePane}) {
    pictures_->addWidget(
        new ViewSlot(workspace, {{}, {}, {}, [=](Workspace& own) { return make(own, side); }}));
  }

  auto* choices = new QMenu(this);
  choices->setToolTipsVisible(true);
  connect(choices, &QMenu::aboutToShow, this, [this, choices] { listChoices(*choices); });
  title_->setObjectName("title");
  title_->setMenu(choices);
  title_->setIcon(iconOf(Glyph::Unfolded));
  title_->setIconSize({12, 12});
  title_->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
  title_->setToolTip("Show another method, an earlier run or the true labels");
  setRole(title_, "method");
  auto* moreButton = new QToolButton;
  moreButton->setIcon(iconOf(Glyph::Export));
  moreButton->setToolTip("Export this pane, or copy it as a command");
  moreButton->setMenu(more);
  QToolButton* holdButton = makeHoldButton(workspace, side);
  for (QToolButton* button : {title_, holdButton, moreButton})
    button->setPopupMode(QToolButton::InstantPopup);
  summary_->setObjectName("summary");
  badge_->setObjectName("badge");
  setRole(badge_, "badge");

  auto* heading = boxLayout<QHBoxLayout>(nullptr, {6, 3, 6, 1}, 8);
  heading->addWidget(title_);
  heading->addWidget(summary_, 1);
  heading->addWidget(badge_, 0, Qt::AlignVCenter);
  heading->addWidget(holdButton);
  heading->addWidget(moreButton);
  auto* layout = boxLayout<QVBoxLayout>(this);
  layout->addLayout(heading);
  layout->addWidget(pictures_, 1);

  connect(&session, &Session::resultsChanged, this, &PaneFrame::describe);
  workspace.onChange(this, Change::Layout,
                     [this, &workspace](Changes) { pictures_->setCurrentIndex(workspace.threeD() ? 1 : 0); });
}

void PaneFrame::listChoices(QMenu& menu) {
  menu.clear();
  delete menu.findChild<QActionGroup*>();
  auto* choices = new QActionGroup(&menu);
  const Dataset& dataset = *session_.workspace().dataset();
  const io::PaneChoice& choice = session_.pane(side_);
  const auto offer = [&](const QString& text, bool chosen, const std::function<void()>& choose) {
    QAction* action = menu.addAction(plainCaption(text), this, choose);
    action->setCheckable(true);
    choices->addAction(action);
    action->setChecked(chosen);
    return action;
  };
  for (const core::Method* method : core::methods()) {
    if (core::kindOf(dataset).arePictures ? method->evolves : method->needsPictures) continue;
    offer(toQt(method->title), !choice.truth && !choice.pinned && &core::methodOf(choice.options) == method,
          [this, method] { session_.showMethod(side_, *method); })
        ->setToolTip(toQt(method->summary));
  }
  menu.addSeparator();
  if (!dataset.truth.empty()) offer("True labels", choice.truth, [this] { session_.showTruth(side_); });
  menu.addSeparator();
  for (const io::KeptRun& run : session_.log().current().runs) {
    offer(QString("Run %1: %2").arg(run.number).arg(runTitle(run)),
          !choice.truth && choice.pinned && choice.run == run.number,
          [this, number = run.number] { session_.showRun(side_, number); });
  }
}

void PaneFrame::describe() {
  const Workspace& workspace = session_.workspace();
  const Shown& shown = workspace.shown(side_);
  const io::PaneChoice& choice = session_.pane(side_);
  const std::string& failure = session_.failure(side_);
  title_->setText(plainCaption(toQt(shown.title)));
  summary_->setText(shown.result || failure.empty() ? paneSummary(workspace, side_) : toQt(failure));
  summary_->setToolTip(
      shown.result && shown.result->score
          ? "The share of points in the wrong cluster, averaged over the snapshots after the first"
          : "");

  const auto mark = [&](const QString& text, const QString& tip) {
    badge_->setText(text);
    badge_->setToolTip(plainTip(tip));
    badge_->setVisible(!text.isEmpty());
  };
  if (session_.running(side_)) {
    const bool preview = shown.result && !shown.result->complete;
    mark(preview ? "Training…" : "Running…", "Stop keeps the last result.");
  } else if (!failure.empty()) {
    mark("Failed", toQt(failure));
  } else if (!shown.result) {
    mark("Not run", "Press Run.");
  } else if (!shown.result->complete) {
    mark("Stopped early", "These clusters come from a network that had not finished training. Press Run.");
  } else if (session_.stale(side_)) {
    mark("Stale: press Run",
         "The settings, the data or the saved network have changed since this result was made.");
  } else {
    mark(choice.pinned && !choice.truth ? QString("Run %1, kept").arg(choice.run) : "",
         "New runs leave this one in place. Choose a method to let it go.");
  }
}

}  // namespace escm::ui

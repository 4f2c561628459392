#include "ui/panels/side_panel.h"

#include <QScrollBar>
#include <QTimer>
#include <algorithm>
#include <utility>

#include "core/io/demo/motion_demo.h"
#include "core/methods/method.h"
#include "ui/panels/data_panel.h"
#include "ui/panels/option_form.h"
#include "ui/panels/run_list.h"
#include "ui/teaching/teaching.h"

namespace escm::ui {

SidePanel::SidePanel(Session& session, QAction* chooseData)
    : session_(session),
      scene_(new Fold("Scene", Fold::Rank::Section)),
      notes_(new Fold("Notes", Fold::Rank::Section)),
      noteText_(paragraph({}, "small")) {
  auto* content = new QWidget;
  column_ = boxLayout<QVBoxLayout>(content);
  column_->addWidget(new DataPanel(session, chooseData));
  column_->addWidget(scene_);
  for (const Side side : kSides) column_->addWidget(makeMethodSection(side));
  column_->addWidget(new RunList(session));
  column_->addWidget(notes_);
  column_->addStretch(1);
  noteText_->setObjectName("notes");
  noteText_->setTextInteractionFlags(Qt::TextSelectableByMouse);
  notes_->add(noteText_);

  setWidget(content);
  setWidgetResizable(true);
  setFrameShape(NoFrame);
  setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
  setMinimumWidth(fontMetrics().averageCharWidth() * 45);
  session.workspace().onChange(this, Change::Results, [this](Changes changes) {
    if (!session_.workspace().dataset()) return;
    if (changes & Change::Data) followScene();
    showNotes();
  });
}

Fold* SidePanel::makeMethodSection(Side side) {
  auto* section = new Fold({}, Fold::Rank::Section);
  section->setObjectName(sideName(side).toLower() + "Settings");
  section->add(new OptionForm(session_, side, [](const OptionSpec& option) {
    return option.group == OptionGroup::Method && option.name != "method";
  }));
  auto* advanced = new Fold({}, Fold::Rank::Detail);
  auto* form = new OptionForm(session_, side,
                              [](const OptionSpec& option) { return option.group == OptionGroup::Advanced; });
  advanced->add(form);
  section->add(advanced);
  connect(&session_, &Session::optionsChanged, section, [=, this] {
    const core::Method& method = core::methodOf(session_.pane(side).options);
    section->setTitle(sideName(side) + ": " + toQt(method.title));
    advanced->setTitle(form->changed() ? "Advanced (changed)" : "Advanced");
  });
  return section;
}

void SidePanel::startTour() {
  delete tour_;
  const auto setStage = [this](TourStage stage) {
    const auto choose = [&](Side side, const core::Method& method, bool forgets) {
      session_.setOption(side, optionNamed("method"), method.name);
      session_.setOption(side, optionNamed("memory"), forgets ? "off" : "");
    };
    choose(Side::Left, core::kLstmEscm, false);
    choose(Side::Right, stage.withoutMemory ? core::kLstmEscm : core::kCesm, stage.withoutMemory);
    session_.open({.inputs = {std::string(stage.input)}, .keep = Keep::SettingsAndView});
  };
  tour_ = makeTour(session_.workspace(), setStage, [this] { tour_->deleteLater(); });
  column_->insertWidget(0, tour_);
  verticalScrollBar()->setValue(0);
}

QWidget* SidePanel::fieldOf(const std::string& option, Side side) const {
  const QWidget* section = findChild<QWidget*>(sideName(side).toLower() + "Settings");
  const QWidget* holder = optionNamed(option).group == OptionGroup::Data ? this : section;
  QWidget* field = holder->findChild<QWidget*>(toQt(option));
  return field && !field->isHidden() ? field : nullptr;
}

void SidePanel::reveal(QWidget* field) {
  for (QWidget* outer = field; outer != this; outer = outer->parentWidget()) {
    if (auto* fold = dynamic_cast<Fold*>(outer)) fold->setOpen(true);
  }
  field->setFocus();
  // Once the folds have been laid out.
  QTimer::singleShot(0, field, [this, field] { ensureWidgetVisible(field); });
}

void SidePanel::followScene() {
  const Dataset& dataset = *session_.workspace().dataset();
  const bool generated = io::motionSceneNamed(dataset.inputs.front()).has_value();
  scene_->setVisible(generated);
  if (!generated && tour_) tour_->deleteLater();
  if (std::exchange(askedScene_, {}) == dataset.inputs.front()) return;
  delete sceneControls_;
  if (!generated) return;
  sceneControls_ = makeSceneControls(dataset, [this](std::string input) {
    askedScene_ = input;
    session_.open({.inputs = {std::move(input)},
                   .options = session_.pane(Side::Left).options,
                   .keep = Keep::SettingsAndView});
  });
  scene_->add(sceneControls_);
}

void SidePanel::showNotes() {
  const Workspace& workspace = session_.workspace();
  QStringList notes;
  for (const std::string& note : workspace.dataset()->notes) notes << toQt(note);
  const auto notesOf = [&](Side side) {
    return workspace.result(side) ? workspace.result(side)->notes : std::vector<std::string>();
  };
  for (const Side side : kSides) {
    for (const std::string& note : notesOf(side)) {
      if (notes.contains(toQt(note))) continue;
      const bool shared = std::ranges::count(notesOf(opposite(side)), note) > 0;
      notes << (shared ? "" : toQt(workspace.shown(side).title) + ": ") + toQt(note);
    }
  }
  if (!workspace.dataset()->credit.empty()) notes << toQt(workspace.dataset()->credit);
  notes_->setVisible(!notes.isEmpty());
  notes_->setTitle(QString("Notes (%1)").arg(notes.size()));
  noteText_->setText(notes.join("\n\n"));
}

}  // namespace escm::ui

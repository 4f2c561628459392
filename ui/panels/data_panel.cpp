#include "ui/panels/data_panel.h"

#include <QAction>

#include "ui/panels/option_form.h"
#include "ui/views/kind_interface.h"

namespace escm::ui {
namespace {

bool cutsSnapshots(const OptionSpec& option) {
  return isListed(option, "clusters window structure find classes");
}

}  // namespace

DataPanel::DataPanel(Session& session, QAction* choose)
    : Fold("Data", Rank::Section),
      workspace_(session.workspace()),
      name_(new ElidedLabel),
      size_(paragraph({}, "faint")),
      choose_(new QPushButton),
      selection_(new Fold("What is read", Rank::Detail)),
      axisChooser_(makeAxisChooser()) {
  connect(choose_, &QPushButton::clicked, choose, &QAction::trigger);
  selection_->add(new OptionForm(session, Side::Left, [](const OptionSpec& option) {
    return option.group == OptionGroup::Data && !cutsSnapshots(option);
  }));
  add(name_);
  add(size_);
  add(choose_);
  add(new OptionForm(session, Side::Left, cutsSnapshots));
  add(axisChooser_);
  add(selection_);
  workspace_.onChange(this, Change::Overlay, [this](Changes changes) {
    if (!workspace_.dataset()) return;
    if (changes & Change::Data) describe();
    showAxes();
  });
}

QWidget* DataPanel::makeAxisChooser() {
  auto* chooser = new QWidget;
  QFormLayout* form = settingsLayout(chooser);
  for (int axis = 0; axis < 2; ++axis) {
    QComboBox* box = axes_.at(axis) = new SteadyComboBox;
    box->setObjectName(axis == 0 ? "across" : "up");

    box->setToolTip("What the panes draw along this axis. Clustering uses every feature.");
    form->addRow(settingLabel(axis == 0 ? "Plot across" : "Plot up"), box);
    connect(box, &QComboBox::activated, this, [this, axis](int item) {
      const int channel = item - 1;
      const int next = (channel + 1) % static_cast<int>(workspace_.dataset()->channels.size());
      std::array channels = workspace_.plottedFeatures().value_or(std::array{next, next});
      channels.at(axis) = channel;
      workspace_.setPlottedFeatures(item == 0 ? std::nullopt : std::optional(channels));
    });
  }
  return chooser;
}

void DataPanel::describe() {
  const Dataset& dataset = *workspace_.dataset();
  QStringList inputs;
  for (const std::string& input : dataset.inputs) inputs << toQt(input);
  name_->setText(toQt(dataset.name));
  name_->setToolTip(
      plainTip(name_->text() + '\n' + inputs.mid(0, 12).join('\n') + (inputs.size() > 12 ? "\n…" : "")));
  const int classes = trueClassCount(dataset);
  size_->setText(toQt(core::kindOf(dataset).size(dataset)) +
                 (classes > 0 ? QString(", %1 true classes").arg(classes) : ""));
  const KindInterface interface = interfaceOf(dataset);
  choose_->setText(interface.chooser.caption);
  choose_->setVisible(interface.chooser.open != nullptr);
  // Tracks may come from a table or an array, but those of a video or a demo have nothing to choose.
  selection_->setVisible(interface.chooser.open ||
                         (core::kindOf(dataset).takes(optionNamed("variables")) && !dataset.simulated &&
                          !io::followedThroughVideo(dataset)));
  axisChooser_->setVisible(interface.choosesAxes && dataset.channels.size() > 2);
  if (!interface.choosesAxes) return;
  for (QComboBox* box : axes_) {
    box->clear();
    box->addItem(box == axes_[0] ? "first component" : "second component");
    for (const Channel& channel : dataset.channels) box->addItem(toQt(channel.name));
  }
}

void DataPanel::showAxes() {
  const std::array channels = workspace_.plottedFeatures().value_or(std::array{-1, -1});
  for (int axis = 0; axis < 2; ++axis) axes_.at(axis)->setCurrentIndex(channels.at(axis) + 1);
}

}  // namespace escm::ui

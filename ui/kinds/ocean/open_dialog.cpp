#include "ui/kinds/ocean/open_dialog.h"

#include <QComboBox>
#include <QDialogButtonBox>
#include <QFormLayout>
#include <QHBoxLayout>
#include <QLabel>
#include <QListWidget>
#include <QProgressBar>
#include <QPushButton>
#include <QSignalBlocker>
#include <QSpinBox>
#include <QTextDocument>
#include <algorithm>
#include <cmath>

#include <utility>
#include "core/data/option_table.h"
#include "core/io/grid/slices.h"
#include "core/kinds/kind.h"
#include "core/kinds/ocean/levels.h"
#include "ui/kinds/ocean/paper_experiment.h"
#include "ui/kinds/ocean/region_picker.h"

namespace escm::ui {
namespace {

QLabel* makeWrappedText() {
  auto* label = new QLabel;
  label->setTextFormat(Qt::PlainText);
  label->setWordWrap(true);
  label->setTextInteractionFlags(Qt::TextSelectableByMouse);
  return label;
}

/// 0 stands for the word.
QSpinBox* makeCountBox(std::string_view option, const QString& word, int value) {
  const OptionSpec& spec = optionNamed(option);
  auto* box = new QSpinBox;
  box->setObjectName(QString::fromUtf8(option));
  box->setRange(0, static_cast<int>(spec.maximum));
  box->setSpecialValueText(word);
  box->setValue(value);
  box->setToolTip(QString::fromUtf8(spec.help));
  return box;
}

QListWidgetItem* addTickable(QListWidget& list, const std::string& text, bool ticked) {
  auto* item = new QListWidgetItem(QString::fromStdString(text));
  item->setCheckState(ticked ? Qt::Checked : Qt::Unchecked);
  list.addItem(item);
  return item;
}

std::vector<int> tickedRows(const QListWidget& list) {
  std::vector<int> rows;
  for (int row = 0; row < list.count(); ++row) {
    if (list.item(row)->checkState() == Qt::Checked) rows.push_back(row);
  }
  return rows;
}

}  // namespace

OceanDialog::OceanDialog(std::vector<std::string> inputs, Options options, QWidget* parent)
    : QDialog(parent),
      given_(std::move(options)),
      heading_(makeWrappedText()),
      status_(makeWrappedText()),
      progress_(new QProgressBar),
      body_(new QWidget),
      variables_(new QListWidget),
      details_(makeWrappedText()),
      levels_(new QListWidget),
      from_(new QComboBox),
      to_(new QComboBox),
      window_(makeCountBox("window", "automatic", given_.window.value_or(0))),
      classes_(makeCountBox("clusters", "automatic",
                            given_.clusters.value_or(core::kindFor(GridGeometry()).clusters))),
      region_(new RegionPicker),
      paperButton_(new QPushButton("The paper's experiment")) {
  setWindowTitle("Open ocean data");
  resize(1040, 620);
  QFont bold = font();
  bold.setBold(true);
  heading_->setFont(bold);
  heading_->setText("Reading the files' headers…");
  heading_->setObjectName("heading");
  status_->setObjectName("status");
  progress_->setRange(0, 0);
  auto* columns = new QHBoxLayout(body_);
  columns->setContentsMargins({});
  columns->setSpacing(16);
  columns->addWidget(makeChoices());
  columns->addWidget(region_, 1);

  auto* buttons = new QDialogButtonBox(QDialogButtonBox::Open | QDialogButtonBox::Cancel);
  open_ = buttons->button(QDialogButtonBox::Open);
  open_->setDefault(true);
  buttons->button(QDialogButtonBox::Cancel)->setAutoDefault(false);
  buttons->addButton(paperButton_, QDialogButtonBox::ResetRole);
  paperButton_->setAutoDefault(false);
  paperButton_->setToolTip(
      "Temperature and salinity at 1000 dbar, 55° S to 25° S and 10° W to 60° E,\n"
      "in two-year windows from 2004 to 2015, for four classes");
  connect(buttons, &QDialogButtonBox::accepted, this, &QDialog::accept);
  connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
  connect(paperButton_, &QPushButton::clicked, this, [this] {
    paperChosen_ = true;
    accept();
  });
  for (QWidget* widget : std::initializer_list<QWidget*>{body_, open_, paperButton_})
    widget->setEnabled(false);

  auto* layout = new QVBoxLayout(this);
  layout->addWidget(heading_);
  layout->addWidget(progress_);
  layout->addWidget(details_);
  layout->addWidget(body_, 1);
  layout->addWidget(status_);
  layout->addWidget(buttons);

  job_.onProgress = [this](const Progress& progress) {
    heading_->setText(QString::fromStdString(progress.stage) + "…");
    progress_->setRange(0, progress.total);
    progress_->setValue(progress.done);
  };
  job_.start(
      [inputs = std::move(inputs)](const Monitor& monitor) { return io::describeGrids(inputs, monitor); },
      [this](Outcome<io::GridSummary> outcome) {
        progress_->hide();
        if (outcome.value) return showSummary(std::move(*outcome.value));
        heading_->setText(QString::fromStdString(outcome.error));
      });
  connect(this, &QDialog::rejected, this, [this] { job_.stop(); });
}

QWidget* OceanDialog::makeChoices() {
  variables_->setObjectName("variables");
  levels_->setObjectName("levels");
  from_->setObjectName("from");
  to_->setObjectName("to");
  variables_->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
  levels_->setToolTip(
      "Drag over a range of levels to choose it. A cell is clustered by all of them, and needs data at "
      "each.");
  levels_->setSelectionMode(QAbstractItemView::ContiguousSelection);
  connect(levels_, &QListWidget::itemSelectionChanged, this, [this] {
    if (levels_->selectedItems().size() < 2) return;
    for (int row = 0; row < levels_->count(); ++row)
      levels_->item(row)->setCheckState(levels_->item(row)->isSelected() ? Qt::Checked : Qt::Unchecked);
  });

  details_->setForegroundRole(QPalette::PlaceholderText);
  connect(variables_, &QListWidget::currentRowChanged, this, [this](int row) {
    if (row >= 0) details_->setText(QString::fromStdString(io::describeVariable(summary_.variables[row])));
  });
  connect(variables_, &QListWidget::itemChanged, this, [this] { offerAxes(options().selection); });
  connect(levels_, &QListWidget::itemChanged, this, [this] { checkChoices(); });
  auto* months = new QHBoxLayout;
  for (QComboBox* month : {from_, to_}) {
    // A list that scrolls, rather than a menu as tall as the screen.
    month->setStyleSheet("combobox-popup: 0");
    connect(month, &QComboBox::activated, this, [this] { checkChoices(); });
    months->addWidget(month, 1);
  }
  months->insertWidget(1, new QLabel("to"));
  form_ = new QFormLayout;
  form_->addRow("Dates", months);
  window_->setSuffix(" steps");
  form_->addRow("Window", window_);
  form_->addRow("Classes", classes_);

  auto* choices = new QWidget;
  choices->setFixedWidth(22 * fontMetrics().height());
  auto* layout = new QVBoxLayout(choices);
  layout->setContentsMargins({});
  layout->addWidget(new QLabel("Variables"));
  layout->addWidget(variables_, 1);
  layout->addWidget(new QLabel("Levels"));
  layout->addWidget(levels_, 1);
  layout->addLayout(form_);
  return choices;
}

void OceanDialog::showSummary(io::GridSummary summary) {
  summary_ = std::move(summary);
  std::string heading = summary_.name;
  if (summary_.files > 1) heading += fmt::format(", {} files", summary_.files);
  if (summary_.simulated) heading += " (simulated)";
  heading_->setText(QString::fromStdString(heading));

  const std::vector<std::string>& named = given_.selection.variables;
  const auto isNamed = [&](const io::GridVariable& it) { return std::ranges::count(named, it.name) > 0; };
  const bool anyNamed = std::ranges::any_of(summary_.variables, isNamed);
  for (const io::GridVariable& variable : summary_.variables) {
    addTickable(*variables_, variable.name, anyNamed ? isNamed(variable) : variable.byDefault)
        ->setToolTip(Qt::convertFromPlainText(QString::fromStdString(io::describeVariable(variable))));
  }
  const std::vector<int> ticked = tickedRows(*variables_);
  variables_->setCurrentRow(ticked.empty() ? 0 : ticked.front());
  region_->take(given_.selection);
  offerAxes(given_.selection);
  paper_ = paperExperiment(summary_, given_);
  paperButton_->setEnabled(paper_.has_value());
  body_->setEnabled(true);
  variables_->setFocus();
}

std::vector<const io::GridVariable*> OceanDialog::chosenVariables() const {
  std::vector<const io::GridVariable*> chosen;
  for (const int row : tickedRows(*variables_)) chosen.push_back(&summary_.variables[row]);
  return chosen;
}

void OceanDialog::offerAxes(const Selection& wanted) {
  if (const std::vector<const io::GridVariable*> chosen = chosenVariables(); !chosen.empty()) {
    const auto layered =
        std::ranges::find_if(chosen, [](const io::GridVariable* it) { return !it->levels.empty(); });
    offerLevels(layered == chosen.end() ? nullptr : *layered, wanted);
    offerMonths(*chosen.front(), wanted);
    offerSlices(chosen, wanted);
    region_->setExtent(chosen.front()->latitude, chosen.front()->longitude);
  }
  checkChoices();
}

void OceanDialog::offerLevels(const io::GridVariable* variable, const Selection& selection) {
  const QSignalBlocker quiet(levels_);
  levels_->clear();
  levels_->setEnabled(variable != nullptr);
  if (!variable) return;
  for (const double level : variable->levels) {
    addTickable(*levels_, core::levelText(level, variable->levelUnit), false)->setData(Qt::UserRole, level);
  }
  std::vector<double> wanted = selection.levels;
  for (const double level : variable->levels) {
    const std::optional<Interval>& range = selection.levelRange;
    if (range && level >= range->from && level <= range->to) wanted.push_back(level);
  }
  if (wanted.empty()) wanted = {core::defaultLevel(variable->levels, variable->levelUnit)};
  for (const double level : wanted) {
    QListWidgetItem* nearest = levels_->item(core::nearestLevel(variable->levels, level));
    nearest->setCheckState(Qt::Checked);
    levels_->scrollToItem(nearest, QAbstractItemView::PositionAtCenter);
  }
}

void OceanDialog::offerMonths(const io::GridVariable& variable, const Selection& wanted) {
  std::vector<int> months;
  for (const Date date : variable.dates) {
    if (months.empty() || months.back() != monthNumber(date)) months.push_back(monthNumber(date));
  }
  for (QComboBox* box : {from_, to_}) {
    box->clear();
    box->setEnabled(months.size() > 1);
    for (const int month : months)
      box->addItem(QString::fromStdString(monthText(firstOfMonth(month))), month);
    const std::optional<Date>& date = box == from_ ? wanted.from : wanted.to;
    const int index = date ? box->findData(monthNumber(*date)) : -1;
    box->setCurrentIndex(index >= 0 ? index : (box == from_ ? 0 : box->count() - 1));
  }
}

void OceanDialog::offerSlices(const std::vector<const io::GridVariable*>& variables,
                              const Selection& wanted) {
  for (const auto& [name, box] : slices_) form_->removeRow(box);
  slices_.clear();
  for (const io::GridVariable* variable : variables) {
    for (const auto& [name, size] : variable->extraDimensions) {
      if (slices_.contains(name)) continue;
      auto* box = slices_[name] = new QSpinBox;
      box->setObjectName("slice");
      box->setRange(1, size);
      box->setSuffix(QString(" of %1").arg(size));
      box->setValue(io::sliceIndex(wanted, name) + 1);
      box->setToolTip("Only one place along this dimension is read");
      form_->insertRow(static_cast<int>(slices_.size()) - 1, QString::fromStdString(name), box);
    }
  }
}

void OceanDialog::checkChoices() {
  std::string fault;
  if (chosenVariables().empty()) {
    fault = "Tick a variable.";
  } else if (levels_->count() > 0 && tickedRows(*levels_).empty()) {
    fault = "Tick a level.";
  } else if (from_->currentIndex() > to_->currentIndex()) {
    fault = "The first date is after the last.";
  }
  open_->setEnabled(fault.empty());
  std::string about = summary_.credit;
  for (const std::string& note : summary_.notes) about += (about.empty() ? "" : "\n") + note;
  status_->setText(QString::fromStdString(fault.empty() ? about : fault));
}

Options OceanDialog::options() const {
  const bool paper = paperChosen_ && paper_;
  Options options = paper ? *paper_ : given_;
  Selection& selection = options.selection;
  if (!paper) {
    selection = {};
    selection.months = given_.selection.months;
    selection.classFile = given_.selection.classFile;
  }
  for (const auto& [name, box] : slices_) {
    if (box->value() > 1) selection.slices.push_back(io::sliceText(name, box->value() - 1));
  }
  if (paper) return options;
  const std::vector<const io::GridVariable*> chosen = chosenVariables();
  const auto byDefault = [](const io::GridVariable* it) { return it->byDefault; };
  if (std::ssize(chosen) != std::ranges::count_if(summary_.variables, &io::GridVariable::byDefault) ||
      !std::ranges::all_of(chosen, byDefault)) {
    for (const io::GridVariable* variable : chosen) selection.variables.push_back(variable->name);
  }
  for (const int row : tickedRows(*levels_)) {
    // As shown, rather than with the tail of a float's digits.
    selection.levels.push_back(
        QString::number(levels_->item(row)->data(Qt::UserRole).toDouble(), 'g', 6).toDouble());
  }
  if (const std::vector<int> rows = tickedRows(*levels_);
      rows.size() > 2 && rows.back() - rows.front() + 1 == std::ssize(rows)) {
    const auto [top, bottom] = std::ranges::minmax(std::exchange(selection.levels, {}));
    selection.levelRange = {top, bottom};
  }
  if (from_->currentIndex() > 0) selection.from = firstOfMonth(from_->currentData().toInt());
  if (to_->currentIndex() < to_->count() - 1) selection.to = firstOfMonth(to_->currentData().toInt());
  region_->give(selection);
  options.window = window_->value() > 0 ? std::optional(window_->value()) : std::nullopt;
  if (given_.clusters || classes_->value() != core::kindFor(GridGeometry()).clusters)
    options.clusters = classes_->value();
  return options;
}

}  // namespace escm::ui

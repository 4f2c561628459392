#include "ui/kinds/table/column_dialog.h"

#include <QDialogButtonBox>
#include <QFormLayout>
#include <QPushButton>
#include <algorithm>

#include "ui/panels/widgets.h"

namespace escm::ui {

ColumnDialog::ColumnDialog(const std::vector<std::string>& columns, Options options, const QString& reason,
                           QWidget* parent)
    : QDialog(parent), given_(std::move(options)), features_(new QListWidget) {
  setWindowTitle("Choose columns");
  resize(480, 440);
  auto* form = new QFormLayout(this);
  if (!reason.isEmpty()) form->addRow(paragraph(reason, "error"));
  for (const char* name : {"id-column", "time-column", "label-column", "date-order", "decimal"}) {
    const OptionSpec& option = optionNamed(name);
    auto* box = new QComboBox;
    box->setObjectName(name);
    box->setToolTip(plainTip(toQt(option.help)));
    for (const std::string_view choice : option.choices) box->addItem(toQt(choice), toQt(choice));
    if (option.choices.empty()) {
      box->addItem(toQt(option.byDefault), QString());
      for (const std::string& column : columns) box->addItem(toQt(column), toQt(column));
    }
    box->setCurrentIndex(
        std::max(0, box->findData(toQt(option.get(given_)), Qt::UserRole, Qt::MatchFixedString)));
    connect(box, &QComboBox::currentIndexChanged, this, [this] { followRoles(); });
    form->addRow(toQt(option.title), box);
    boxes_.emplace_back(&option, box);
  }
  for (const std::string& column : columns) {
    auto* item = new QListWidgetItem(toQt(column), features_);
    item->setCheckState(std::ranges::count(given_.selection.variables, column) > 0 ? Qt::Checked
                                                                                   : Qt::Unchecked);
  }
  form->addRow("Features", features_);
  form->addRow(paragraph("With none ticked, every other column of numbers is a feature.", "faint"));
  auto* buttons = new QDialogButtonBox(QDialogButtonBox::Open | QDialogButtonBox::Cancel);
  connect(buttons, &QDialogButtonBox::accepted, this, &QDialog::accept);
  connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
  form->addRow(buttons);
  followRoles();
}

void ColumnDialog::followRoles() {
  for (int row = 0; row < features_->count(); ++row) {
    QListWidgetItem* item = features_->item(row);
    item->setHidden(std::ranges::any_of(boxes_, [&](const auto& entry) {
      return entry.first->choices.empty() && entry.second->currentData() == item->text();
    }));
  }
}

Options ColumnDialog::options() const {
  Options options = given_;
  for (const auto& [option, box] : boxes_) option->set(options, box->currentData().toString().toStdString());
  options.selection.variables.clear();
  for (int row = 0; row < features_->count(); ++row) {
    const QListWidgetItem* item = features_->item(row);
    if (item->isHidden() || item->checkState() != Qt::Checked) continue;
    options.selection.variables.push_back(item->text().toStdString());
  }
  return options;
}

}  // namespace escm::ui

#pragma once

#include <QComboBox>
#include <QDialog>
#include <QListWidget>
#include <string>
#include <vector>

#include "core/data/option_table.h"

namespace escm::ui {

/// Says which of a table's columns are the identity, the time, the label and the features, and how to read
/// its dates and numbers.
class ColumnDialog : public QDialog {
 public:
  /// `reason` is why the table could not be read as it was; it may be empty.
  ColumnDialog(const std::vector<std::string>& columns, Options options, const QString& reason,
               QWidget* parent);

  Options options() const;

 private:
  void followRoles();

  Options given_;
  std::vector<std::pair<const OptionSpec*, QComboBox*>> boxes_;
  QListWidget* features_;
};

}  // namespace escm::ui

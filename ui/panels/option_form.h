#pragma once

#include <QFormLayout>
#include <QLabel>
#include <QWidget>
#include <functional>
#include <vector>

#include "ui/model/session.h"

namespace escm {

/// Fields for one side's options, made from the option table. It shows those that matter to the open data and
/// the side's method. Each field's object name is its option's.
class OptionForm : public QWidget {
 public:
  OptionForm(Session& session, Side side, const std::function<bool(const OptionSpec&)>& belongs);

  bool hasFields() const;
  /// Whether any of its fields is away from its default.
  bool changed() const;

 private:
  struct Field {
    const OptionSpec* option;
    QWidget* editor;
  };

  QWidget* makeEditor(const OptionSpec& option);
  bool matters(const OptionSpec& option) const;
  void commit(const OptionSpec& option, QString text);
  void fill();

  Session& session_;
  Side side_;
  QFormLayout* form_;
  QLabel* complaint_;
  std::vector<Field> fields_;
};

}  // namespace escm

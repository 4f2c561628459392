#pragma once

#include <QComboBox>
#include <QFormLayout>
#include <QLabel>
#include <QWheelEvent>
#include <QWidget>
#include <functional>
#include <vector>

#include "ui/model/session.h"

namespace escm::ui {

/// Scrolling the panel must not change the settings that pass under the mouse.
class SteadyComboBox : public QComboBox {
 public:
  SteadyComboBox() {
    setFocusPolicy(Qt::StrongFocus);
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
  }

 protected:
  void wheelEvent(QWheelEvent* event) override { event->ignore(); }
};

/// These keep the fields of all the panel's forms in one column.
QFormLayout* settingsLayout(QWidget* owner);
QLabel* settingLabel(const QString& text);

/// Fields for one side's options, made from the option table. It shows those that matter to the open data and
/// the side's method. Each field's object name is its option's.
class OptionForm : public QWidget {
 public:
  OptionForm(Session& session, Side side, const std::function<bool(const OptionSpec&)>& belongs);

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
  /// With the defaults that are known.
  Options optionsInForce() const;
  void fill();

  Session& session_;
  Side side_;
  QFormLayout* form_;
  QLabel* complaint_;
  std::vector<Field> fields_;
};

}  // namespace escm::ui

#include "ui/panels/option_form.h"

#include <QComboBox>
#include <QLineEdit>
#include <QLocale>
#include <algorithm>

#include "core/run/plan.h"
#include "ui/panels/widgets.h"

namespace escm::ui {
namespace {

QLineEdit* lineOf(QWidget* editor) {
  const auto* box = qobject_cast<QComboBox*>(editor);
  return box ? box->lineEdit() : qobject_cast<QLineEdit*>(editor);
}

}  // namespace

QFormLayout* settingsLayout(QWidget* owner) {
  return boxLayout<QFormLayout>(owner, {}, 4);
}

QLabel* settingLabel(const QString& text) {
  auto* label = new QLabel(text);
  label->setMinimumWidth(label->fontMetrics().horizontalAdvance("Sub-sequence "));
  return label;
}

OptionForm::OptionForm(Session& session, Side side, const std::function<bool(const OptionSpec&)>& belongs)
    : session_(session), side_(side), form_(settingsLayout(nullptr)), complaint_(paragraph({}, "error")) {
  for (const OptionSpec& option : optionTable()) {
    if (!belongs(option)) continue;
    QLabel* label = settingLabel(toQt(option.title));
    QWidget* editor = makeEditor(option);
    editor->setObjectName(toQt(option.name));
    const QString tip = plainTip(QString("%1\nDefault: %2.\nCommand line: --%3")
                                     .arg(toQt(option.help), toQt(option.byDefault), toQt(option.name)));
    label->setToolTip(tip);
    label->setBuddy(editor);
    editor->setToolTip(tip);
    // Above the window, which depends on it.
    form_->insertRow(option.name == "clusters" ? 0 : -1, label, editor);
    fields_.push_back({&option, editor});
  }
  auto* layout = boxLayout<QVBoxLayout>(this, {}, 4);
  layout->addLayout(form_);
  layout->addWidget(complaint_);
  complaint_->hide();
  connect(&session, &Session::optionsChanged, complaint_, &QWidget::hide);
  for (const auto signal : {&Session::optionsChanged, &Session::resultsChanged})
    connect(&session, signal, this, &OptionForm::fill);
}

QWidget* OptionForm::makeEditor(const OptionSpec& option) {
  QWidget* editor = nullptr;
  if (option.choices.empty()) {
    auto* line = new QLineEdit;
    line->setTextMargins(2, 0, 0, 0);
    editor = line;
  } else {
    auto* box = new SteadyComboBox;
    for (const std::string_view choice : option.choices) box->addItem(toQt(choice));
    if (option.type != OptionType::Choice) {
      for (int number = 2; option.type == OptionType::Integer && number <= 10; ++number)
        box->addItem(QString::number(number));
      box->setEditable(true);
      box->setCompleter(nullptr);
      box->setInsertPolicy(QComboBox::NoInsert);
    }
    connect(box, &QComboBox::textActivated, this,
            [this, &option](const QString& text) { commit(option, text.section(':', 0, 0)); });
    editor = box;
  }
  if (QLineEdit* line = lineOf(editor)) {
    connect(line, &QLineEdit::editingFinished, this, [this, &option, line] {
      if (!line->isModified()) return;
      line->setModified(false);
      commit(option, line->text());
    });
  }
  return editor;
}

bool OptionForm::matters(const OptionSpec& option) const {
  const auto& dataset = session_.workspace().dataset();
  return dataset && core::optionMatters(option, session_.pane(side_).options, *dataset);
}

bool OptionForm::changed() const {
  return std::ranges::any_of(fields_, [&](const Field& field) {
    return matters(*field.option) && field.option->get(session_.pane(side_).options) != field.option->get({});
  });
}

void OptionForm::commit(const OptionSpec& option, QString text) {
  if (option.type == OptionType::Real) text.replace(QLocale::system().decimalPoint(), ".");
  complaint_->hide();
  try {
    session_.setOption(side_, option, text.toStdString());
  } catch (const UsageError& failure) {
    const QString flag = "--" + toQt(option.name);
    QString message = QString(failure.what()).replace(flag + '=', "");
    complaint_->setText(message.replace(flag, toQt(option.title)));
    complaint_->show();
  }
  fill();
}

Options OptionForm::optionsInForce() const {
  Options options = core::effectiveOptions(session_.pane(side_).options);
  const io::KeptRun* run = session_.log().run(session_.pane(side_).run);
  if (run && sameRun(run->result->options, options)) return run->result->used;
  try {
    options.window.reset();
    return core::planRun(*session_.workspace().dataset(), options).options;
  } catch (const Error&) {
    return options;  // Run will say what is wrong.
  }
}

void OptionForm::fill() {
  const Options& options = session_.pane(side_).options;
  const Options filled = optionsInForce();
  for (const auto& [option, editor] : fields_) {
    form_->setRowVisible(editor, matters(*option));
    const QString text = toQt(option->get(options));
    QLineEdit* line = lineOf(editor);
    if (!line) {
      auto* box = static_cast<QComboBox*>(editor);
      // "auto: compact" says what the run chose.
      const QString first = toQt(option->choices.front());
      const QString chosen = toQt(option->get(filled));
      box->setItemText(0, text == first && chosen != first ? first + ": " + chosen : first);
      box->setCurrentIndex(std::max(0, box->findText(text)));
      continue;
    }
    const std::string used = option->get(filled);
    line->setPlaceholderText(used.empty() ? toQt(option->byDefault) : toQt(used) + " (default)");
    // Results arrive at any moment, and must not wipe out what is being typed.
    if (line->isModified() || line->text() == text) continue;
    if (auto* box = qobject_cast<QComboBox*>(editor)) box->setCurrentIndex(box->findText(text));
    line->setText(text);
  }
}

}  // namespace escm::ui

#include "ui/panels/run_list.h"

#include <QHeaderView>
#include <QPushButton>
#include <algorithm>

#include "core/methods/method.h"
#include "ui/panels/prompts.h"
#include "ui/plot/theme.h"

namespace escm::ui {
namespace {

enum RunColumn { NumberColumn, TitleColumn, ErrorColumn, PaneColumn };

QStringList optionTexts(const Options& options) {
  QStringList texts;
  for (const auto& [name, text] : changedOptions(options))
    texts << toQt(name) + ' ' + toQt(text).section('/', -1);
  return texts;
}

/// Those that neither the method's title nor the data's name tells.
QStringList runSettings(const io::KeptRun& run) {
  Options rest = run.result->options;

  for (const char* told : {"method", "preset", "solver", "aols-l", "finish"}) optionNamed(told).set(rest, "");
  rest.selection = {};
  return optionTexts(rest);
}

}  // namespace

QString runTitle(const io::KeptRun& run) {
  return (QStringList(toQt(core::methodTitle(run.result->used))) + runSettings(run)).join(" · ");
}

RunList::RunList(Session& session)
    : Fold("Runs", Rank::Section), session_(session), rows_(new QTreeWidget), buttons_(new QWidget) {
  rows_->setObjectName("runs");
  rows_->setColumnCount(4);
  rows_->setHeaderHidden(true);
  rows_->setRootIsDecorated(false);

  rows_->setAllColumnsShowFocus(true);
  rows_->setFrameShape(QFrame::NoFrame);
  rows_->setVerticalScrollMode(QAbstractItemView::ScrollPerPixel);
  rows_->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
  rows_->header()->setStretchLastSection(false);
  rows_->header()->setMinimumSectionSize(1);
  rows_->header()->setSectionResizeMode(QHeaderView::ResizeToContents);
  rows_->header()->setSectionResizeMode(TitleColumn, QHeaderView::Stretch);

  auto* layout = boxLayout<QHBoxLayout>(buttons_, {}, 4);
  const auto addButton = [&](const QString& text, const QString& tip, const std::function<void()>& act) {
    auto* button = new QPushButton(text);
    button->setToolTip(tip);
    button->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    connect(button, &QPushButton::clicked, this, act);
    layout->addWidget(button);
  };
  for (const Side side : kSides) {
    addButton("Show " + sideName(side).toLower(),
              "Show this run in that pane, and keep it there as you run others",
              [this, side] { session_.showRun(side, chosenRun()); });
  }
  addButton("Remove", "Forget this run", [this] { remove(); });
  connect(rows_, &QTreeWidget::itemSelectionChanged, this,
          [this] { buttons_->setEnabled(chosenRun() != 0); });
  connect(
      rows_, &QTreeWidget::itemDoubleClicked, this, [this] { session_.showRun(Side::Right, chosenRun()); },
      Qt::QueuedConnection);
  add(rows_);
  add(buttons_);
  connect(&session, &Session::resultsChanged, this, &RunList::fill);
  session.workspace().onChange(this, Change::Theme, [this](Changes) { fill(); });
}

int RunList::chosenRun() const {
  const QList<QTreeWidgetItem*> chosen = rows_->selectedItems();
  return chosen.isEmpty() ? 0 : chosen.front()->data(NumberColumn, Qt::DisplayRole).toInt();
}

void RunList::remove() {
  const int number = chosenRun();
  askToConfirm(this, QString("Remove run %1?").arg(number), "Remove",
               [this, number] { session_.removeRun(number); });
}

void RunList::addRow(const io::Source& source, const io::KeptRun& run) {
  const Result& result = *run.result;
  const bool open = &source == &session_.log().current();
  auto* row = new QTreeWidgetItem(rows_);
  row->setData(NumberColumn, Qt::DisplayRole, run.number);
  QStringList details = runSettings(run);
  if (!open) {
    Options read;
    read.selection = source.selection;
    details.prepend(toQt(source.name));
    details << optionTexts(read);
  }
  row->setText(TitleColumn, (toQt(core::methodTitle(result.used)) + '\n' + details.join(" · ")).trimmed());
  row->setText(ErrorColumn, result.score ? percentText(result.score->error) : "");
  row->setTextAlignment(ErrorColumn, Qt::AlignRight | Qt::AlignVCenter);
  for (const Side side : kSides) {
    if (session_.pane(side).run != run.number || session_.pane(side).truth) continue;
    row->setText(PaneColumn, row->text(PaneColumn) + sideName(side).front());
  }
  const QString tip = plainTip(
      QString("%1\n%2%3\n%4 clusters in %5 s\n%6")
          .arg(runTitle(run), toQt(source.name), source.simulated ? " (simulated)" : "",
               QString::number(result.clusters), QString::number(result.seconds, 'f', 2),
               toQt(source.inputs.front() + "\n") + optionTexts(result.options).join(", ").left(400)));
  for (int column = 0; column < rows_->columnCount(); ++column) {
    row->setToolTip(column, tip);
    if (!open) row->setForeground(column, currentTheme().faintText);
  }
}

void RunList::fill() {
  const int chosen = chosenRun();
  rows_->clear();
  for (const io::Source& source : session_.log().sources()) {
    for (const io::KeptRun& run : source.runs) addRow(source, run);
  }
  rows_->sortItems(NumberColumn, Qt::DescendingOrder);
  for (QTreeWidgetItem* row : rows_->findItems(QString::number(chosen), Qt::MatchExactly)) {
    rows_->setCurrentItem(row);
  }
  buttons_->setEnabled(chosenRun() != 0);
  int height = 2;
  for (int row = 0; row < std::min(rows_->topLevelItemCount(), 5); ++row)
    height += rows_->sizeHintForRow(row);
  rows_->setFixedHeight(std::max(height, 2 * fontMetrics().height()));
}

}  // namespace escm::ui

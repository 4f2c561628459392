#include "ui/research/benchmark_view.h"

#include <QHeaderView>
#include <QPushButton>
#include <QTreeWidget>
#include <algorithm>
#include <numeric>

#include "core/methods/method.h"
#include "ui/model/computing.h"
#include "ui/panels/widgets.h"

namespace escm {
namespace {

enum SequenceColumn {
  NameColumn,
  ClassesColumn,
  PointsColumn,
  StepsColumn,
  LeftColumn,
  RightColumn,
  SecondsColumn
};

struct SequenceScores {
  int classes = 0;
  int points = 0;
  int steps = 0;
  std::array<double, 2> errors{};
  double seconds = 0;
};

SequenceScores scoreSequence(const std::string& input, const std::array<Options, 2>& sides,
                             const Monitor& monitor) {
  const Dataset dataset = readInputs({input}, {}, monitor.silent());
  SequenceScores scores{trueClassCount(dataset), dataset.pointCount(), dataset.stepCount()};
  for (std::size_t side = 0; side < sides.size(); ++side) {
    const Result result = compute(dataset, sides[side], monitor.silent());
    if (!result.score) throw Error("{} has no true labels to score against.", input);
    scores.errors[side] = result.score->error;
    scores.seconds += result.seconds;
  }
  return scores;
}

/// Sorts by the number behind a cell's text; a cell without one is least.
class SequenceRow : public QTreeWidgetItem {
 public:
  explicit SequenceRow(const std::filesystem::path& sequence) : input(sequence) {
    setText(NameColumn, toQt(sequence.filename().string()));
  }

  void setNumber(int column, double number, const QString& text) {
    setData(column, Qt::UserRole, number + 1);
    setText(column, text);
    setTextAlignment(column, Qt::AlignCenter);
  }

  bool operator<(const QTreeWidgetItem& other) const override {
    const int column = treeWidget()->sortColumn();
    const double own = data(column, Qt::UserRole).toDouble();
    const double others = other.data(column, Qt::UserRole).toDouble();
    if (own != others) return own < others;
    // Ties read alphabetically whichever way the numbers run.
    const bool reversed =
        column != NameColumn && treeWidget()->header()->sortIndicatorOrder() == Qt::DescendingOrder;
    return reversed ? other.text(NameColumn) < text(NameColumn) : text(NameColumn) < other.text(NameColumn);
  }

  std::string input;
};

QString errorSummary(const QString& title, std::vector<double> errors) {
  std::ranges::sort(errors);
  const double mean = std::reduce(errors.begin(), errors.end()) / static_cast<double>(errors.size());
  const double median = (errors[errors.size() / 2] + errors[(errors.size() - 1) / 2]) / 2;
  return QString("%1: mean %2 %, median %3 %")
      .arg(title)
      .arg(100 * mean, 0, 'f', 2)
      .arg(100 * median, 0, 'f', 2);
}

class BenchmarkView : public View {
 public:
  BenchmarkView(Session& session, const std::vector<std::filesystem::path>& sequences)
      : View(session.workspace(), {}), session_(session), job_(session.activity()) {
    table_->setObjectName("sequences");
    table_->setHeaderLabels({"Sequence", "Classes", "Points", "Frames", "Left error", "Right error", "Time"});
    table_->setRootIsDecorated(false);
    table_->setUniformRowHeights(true);
    table_->setAlternatingRowColors(true);
    table_->setAllColumnsShowFocus(true);
    table_->setFrameShape(QFrame::NoFrame);
    table_->header()->setSectionResizeMode(QHeaderView::Stretch);
    for (int column = ClassesColumn; column <= SecondsColumn; ++column) {
      table_->headerItem()->setTextAlignment(column, Qt::AlignCenter);
    }
    for (const std::filesystem::path& sequence : sequences) {
      table_->addTopLevelItem(rows_.emplace_back(new SequenceRow(sequence)));
    }
    table_->setSortingEnabled(true);
    table_->sortByColumn(NameColumn, Qt::AscendingOrder);
    button_->setObjectName("benchmark");
    summary_->setObjectName("benchmarkSummary");
    summary_->setText(QString("%1 sequences. Click one to open it, or score both panes' settings on all.")
                          .arg(rows_.size()));

    auto* controls = boxLayout<QHBoxLayout>(nullptr, {8, 6, 8, 2}, 10);
    controls->addWidget(button_);
    controls->addWidget(summary_, 1);
    auto* layout = boxLayout<QVBoxLayout>(this);
    layout->addLayout(controls);
    layout->addWidget(table_, 1);
    connect(button_, &QPushButton::clicked, this, [this] { job_.running() ? job_.stop() : start(); });
    connect(table_, &QTreeWidget::currentItemChanged, this,
            [this](QTreeWidgetItem* row, QTreeWidgetItem* before) {
              if (before) open(row);  // The first is Qt's own choice, on gaining the focus.
            });
    connect(table_, &QTreeWidget::itemClicked, this, [this](QTreeWidgetItem* row) { open(row); });
  }

 protected:
  void refresh(Changes /*changes*/) override {
    const auto shown = std::ranges::find(rows_, workspace().dataset()->inputs.front(), &SequenceRow::input);
    const QSignalBlocker quiet(table_);
    if (shown != rows_.end()) table_->setCurrentItem(*shown);
  }

 private:
  void open(const QTreeWidgetItem* row) {
    const std::string& input = static_cast<const SequenceRow*>(row)->input;
    if (input != workspace().dataset()->inputs.front()) session_.browse(input);
  }

  void start() {
    for (const Side side : kSides) {
      const auto index = static_cast<std::size_t>(side);
      options_[index] = effectiveOptions(session_.pane(side).options);
      errors_[index].clear();
      table_->headerItem()->setText(LeftColumn + static_cast<int>(side), toQt(methodTitle(options_[index])));
    }
    for (SequenceRow* row : rows_) {
      for (const int column : {LeftColumn, RightColumn, SecondsColumn}) row->setNumber(column, -1, {});
      row->setToolTip(LeftColumn, {});
    }
    table_->sortByColumn(LeftColumn, Qt::DescendingOrder);
    table_->scrollToTop();
    score(0);
  }

  void score(std::size_t index) {
    const bool more = index < rows_.size();
    button_->setText(more ? "Stop" : "Score all");
    if (!more) return;
    job_.start(
        fmt::format("Scoring sequence {} of {}", index + 1, rows_.size()),
        [input = rows_[index]->input, options = options_](const Monitor& monitor) {
          return scoreSequence(input, options, monitor);
        },
        [this, index](const Outcome<SequenceScores>& outcome) {
          if (outcome.value) record(*rows_[index], *outcome.value);
          if (!outcome.error.empty()) {
            rows_[index]->setNumber(LeftColumn, 2, "failed");
            rows_[index]->setToolTip(LeftColumn, plainTip(toQt(outcome.error)));
          }
          score(outcome.stopped() ? rows_.size() : index + 1);
        });
  }

  void record(SequenceRow& row, const SequenceScores& scores) {
    row.setNumber(ClassesColumn, scores.classes, QString::number(scores.classes));
    row.setNumber(PointsColumn, scores.points, QString::number(scores.points));
    row.setNumber(StepsColumn, scores.steps, QString::number(scores.steps));
    row.setNumber(SecondsColumn, scores.seconds, QString::number(scores.seconds, 'f', 2) + " s");
    QStringList parts{QString("%1 of %2").arg(errors_[0].size() + 1).arg(rows_.size())};
    for (int side = 0; side < 2; ++side) {
      row.setNumber(LeftColumn + side, scores.errors[side], percentText(scores.errors[side]));
      errors_[side].push_back(scores.errors[side]);
      parts << errorSummary(toQt(methodTitle(options_[side])), errors_[side]);
    }
    summary_->setText(parts.join("   ·   "));
  }

  Session& session_;
  TrackedJob job_;
  QPushButton* button_ = new QPushButton("Score all");
  ElidedLabel* summary_ = new ElidedLabel;
  QTreeWidget* table_ = new QTreeWidget;
  /// In the collection's order, however the table is sorted.
  std::vector<SequenceRow*> rows_;
  std::array<Options, 2> options_;
  std::array<std::vector<double>, 2> errors_;
};

}  // namespace

ViewSpec benchmarkView(Session& session, std::vector<std::filesystem::path> sequences) {
  for (std::filesystem::path& sequence : sequences)
    sequence = std::filesystem::absolute(sequence).lexically_normal();
  return {"Benchmark", "Which sequences of the folder are hard?",
          [](const Dataset& dataset) { return !dataset.truth.empty(); },
          [&session, sequences = std::move(sequences)](Workspace&) {
            return new BenchmarkView(session, sequences);
          }};
}

}  // namespace escm

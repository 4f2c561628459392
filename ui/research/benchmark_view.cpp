#include "ui/research/benchmark_view.h"

#include <QHeaderView>
#include <QPushButton>
#include <QTreeWidget>
#include <algorithm>
#include <numeric>

#include "core/run/experiments.h"
#include "ui/model/reading.h"
#include "ui/panels/widgets.h"

namespace escm::ui {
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
  explicit BenchmarkView(Session& session)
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
    table_->setSortingEnabled(true);
    table_->sortByColumn(NameColumn, Qt::AscendingOrder);
    button_->setObjectName("benchmark");
    summary_->setObjectName("benchmarkSummary");

    auto* controls = boxLayout<QHBoxLayout>(nullptr, {8, 6, 8, 2}, 10);
    controls->addWidget(button_);
    controls->addWidget(summary_, 1);
    auto* layout = boxLayout<QVBoxLayout>(this);
    layout->addLayout(controls);
    layout->addWidget(table_, 1);
    connect(button_, &QPushButton::clicked, this, [this] {
      if (job_.running()) return job_.stop();
      start();
    });
    connect(table_, &QTreeWidget::currentItemChanged, this,
            [this](QTreeWidgetItem* row, QTreeWidgetItem* before) {
              if (before) open(row);  // The first is Qt's own choice, on gaining the focus.
            });
    connect(table_, &QTreeWidget::itemClicked, this, [this](QTreeWidgetItem* row) { open(row); });
  }

 protected:
  void refresh(Changes changes) override {
    if (changes & Change::Data) followCollection();
    const auto shown = std::ranges::find(rows_, workspace().dataset()->inputs.front(), &SequenceRow::input);
    const QSignalBlocker quiet(table_);
    if (shown != rows_.end()) table_->setCurrentItem(*shown);
  }

 private:
  void open(const QTreeWidgetItem* row) {
    const std::string& input = static_cast<const SequenceRow*>(row)->input;
    if (input == workspace().dataset()->inputs.front()) return;
    Request request{.inputs = {input}, .options = session_.pane(Side::Left).options, .keep = Keep::Settings};
    request.options.selection = {};
    session_.open(request);
  }

  void followCollection() {
    const io::Collection& shown = session_.log().collections().back();
    const bool same = sameSequences(shown, collection_);
    if (same && job_.running()) return;
    job_.stop();
    collection_ = shown;
    if (!same) {
      const QSignalBlocker quiet(table_);
      table_->clear();
      rows_.clear();
      for (const io::ScoredSequence& sequence : collection_.sequences)
        table_->addTopLevelItem(rows_.emplace_back(new SequenceRow(sequence.input)));
      if (!collection_.titles[0].empty()) table_->sortByColumn(LeftColumn, Qt::DescendingOrder);
    }
    showAll();
  }

  void start() {
    for (const Side side : kSides)
      options_.at(static_cast<std::size_t>(side)) = core::effectiveOptions(session_.pane(side).options);
    for (io::ScoredSequence& sequence : collection_.sequences) sequence = {sequence.input};
    collection_.titles = {};
    showAll();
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
          const Loaded loaded = readData({input}, {}, {}, monitor.silent());
          return std::array{core::scoreSequence(*loaded.dataset, {options[0]}, monitor.silent()),
                            core::scoreSequence(*loaded.dataset, {options[1]}, monitor.silent())};
        },
        [this, index](const Outcome<std::array<core::SequenceScore, 2>>& outcome) {
          if (outcome.stopped()) return score(rows_.size());
          io::ScoredSequence& sequence = collection_.sequences[index];
          sequence.error = outcome.error;
          if (outcome.value) {
            const auto& [left, right] = *outcome.value;
            sequence.scores = {left.motions,
                               left.points,
                               left.steps,
                               {left.score.error, right.score.error},
                               left.seconds + right.seconds};
            collection_.titles = {left.title, right.title};
          }
          showRow(index);
          showSummary();
          session_.keep(collection_);
          score(index + 1);
        });
  }

  void showAll() {
    for (std::size_t index = 0; index < rows_.size(); ++index) showRow(index);
    showSummary();
  }

  void showRow(std::size_t index) {
    SequenceRow& row = *rows_[index];
    const io::ScoredSequence& sequence = collection_.sequences[index];
    row.setToolTip(LeftColumn, sequence.error.empty() ? QString() : plainTip(toQt(sequence.error)));
    if (!sequence.scores) {
      for (int column = ClassesColumn; column <= SecondsColumn; ++column) row.setNumber(column, -1, {});
      if (!sequence.error.empty()) row.setNumber(LeftColumn, 2, "failed");
      return;
    }
    const io::SequenceScores& scores = *sequence.scores;
    row.setNumber(ClassesColumn, scores.classes, QString::number(scores.classes));
    row.setNumber(PointsColumn, scores.points, QString::number(scores.points));
    row.setNumber(StepsColumn, scores.steps, QString::number(scores.steps));
    row.setNumber(SecondsColumn, scores.seconds, QString::number(scores.seconds, 'f', 2) + " s");
    for (int side = 0; side < 2; ++side)
      row.setNumber(LeftColumn + side, scores.errors[side], percentText(scores.errors[side]));
  }

  void showSummary() {
    std::array<std::vector<double>, 2> errors;
    for (const io::ScoredSequence& sequence : collection_.sequences) {
      for (int side = 0; sequence.scores && side < 2; ++side)
        errors[side].push_back(sequence.scores->errors[side]);
    }
    const bool scored = !errors[0].empty();
    QStringList parts{QString("%1 of %2").arg(errors[0].size()).arg(rows_.size())};
    for (int side = 0; side < 2; ++side) {
      const QString title = scored ? toQt(collection_.titles[side]) : sideName(kSides[side]) + " error";
      table_->headerItem()->setText(LeftColumn + side, title);
      if (scored) parts << errorSummary(title, errors[side]);
    }
    summary_->setText(
        scored ? parts.join("   ·   ")
               : QString("%1 sequences. Click one to open it, or score both panes' settings on all.")
                     .arg(rows_.size()));
  }

  Session& session_;
  TrackedJob job_;
  QPushButton* button_ = new QPushButton("Score all");
  ElidedLabel* summary_ = new ElidedLabel;
  QTreeWidget* table_ = new QTreeWidget;
  /// In the collection's order, however the table is sorted.
  std::vector<SequenceRow*> rows_;
  std::array<Options, 2> options_;
  io::Collection collection_;
};

}  // namespace

ViewSpec benchmarkView(Session& session) {
  return {"Benchmark", "Which sequences of the folder are hard?",
          [&session](const Dataset& dataset) {
            return !session.log().collections().empty() &&
                   (!dataset.truth.empty() || !core::kindOf(dataset).hasValues);
          },
          [&session](Workspace&) { return new BenchmarkView(session); }};
}

}  // namespace escm::ui

#include <QHeaderView>
#include <QPushButton>
#include <QSignalBlocker>
#include <QTableWidget>
#include <QVBoxLayout>
#include <cmath>

#include "core/kinds/ocean/census.h"
#include "core/kinds/ocean/water.h"
#include "core/kinds/ocean/water_masses.h"
#include "ui/kinds/ocean/ocean_plotting.h"
#include "ui/kinds/ocean/ocean_views.h"
#include "ui/views/prepared.h"

namespace escm::ui {
namespace {

struct ClassPortraits {
  core::Census census;
  std::vector<core::NameSuggestion> suggestions;
};

QString meanWaterText(const Dataset& dataset, const core::CensusEntry& entry) {
  if (entry.points == 0) return {};
  return QString::fromStdString(std::isnan(entry.density)
                                    ? fmt::format("{:.4g} {}", entry.means[0], dataset.channels[0].unit)
                                    : fmt::format("{:.1f} °C, {:.2f}, σ₀ {:.2f}", entry.potentialTemperature,
                                                  entry.salinity, entry.density));
}

class NamesView : public View {
 public:
  explicit NamesView(Workspace& workspace)
      : View(workspace, Change::Results | Change::Names),
        portraits_([this] { invalidate(Change::Results); }) {
    table_->setHorizontalHeaderLabels({"Name", "Mean water", "Suggestion", "Why"});
    table_->horizontalHeader()->setSectionResizeMode(QHeaderView::ResizeToContents);
    table_->horizontalHeader()->setStretchLastSection(true);
    table_->horizontalHeader()->setDefaultAlignment(Qt::AlignLeft | Qt::AlignVCenter);
    table_->horizontalHeader()->setMinimumSectionSize(150);
    table_->setSelectionMode(QAbstractItemView::SingleSelection);
    table_->setWordWrap(false);
    connect(table_, &QTableWidget::itemChanged, this,
            [this](const QTableWidgetItem* item) { rename(item->row(), item->text()); });
    connect(table_, &QTableWidget::cellClicked, this, [this](int row) { selectClass(row); });
    connect(table_, &QTableWidget::cellDoubleClicked, this, [this](int row, int column) {
      if (column == kSuggestion) accept(row);
    });
    acceptAll_->setToolTip("Names that you have typed are kept");
    connect(acceptAll_, &QPushButton::clicked, this, [this] {
      const std::vector<std::string> given = this->workspace().givenNames();
      for (int label = 0; label < table_->rowCount(); ++label) {
        if (label >= std::ssize(given) || given[label].empty()) accept(label);
      }
    });

    QLabel* caption = makeCaption();
    caption->setText(
        "Double-click a name to edit it, or a suggestion to take it. Names go into legends and exports.");
    auto* controls = new QHBoxLayout;
    controls->addWidget(acceptAll_);
    controls->addWidget(caption, 1);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(6, 4, 6, 4);
    layout->addLayout(controls);
    layout->addWidget(table_);
  }

  bool busy() const override { return portraits_.busy(); }

 private:
  static constexpr int kName = 0;
  static constexpr int kMean = 1;
  static constexpr int kSuggestion = 2;
  static constexpr int kReason = 3;

  void refresh(Changes changes) override {
    if (changes.testFlag(Change::Data)) portraits_.reset();
    const std::shared_ptr<const Dataset>& dataset = workspace().dataset();
    const std::shared_ptr<const Result>& result = workspace().result(workspace().leadingSide());
    shown_ = !result ? nullptr : portraits_.get(result, [dataset, result](const Monitor&) {
      return ClassPortraits{core::takeCensus(*dataset, result->snapshots, result->clusters),
                            core::suggestNames(*dataset, *result)};
    });

    const QSignalBlocker quiet(table_);
    table_->setRowCount(workspace().classCount());
    acceptAll_->setEnabled(false);
    for (int label = 0; label < table_->rowCount(); ++label) {
      put(label, kName, QString::fromStdString(workspace().className(label)))
          .setData(Qt::DecorationRole, clusterColour(label));
      const bool known = shown_ && label < std::ssize(shown_->suggestions);
      const core::NameSuggestion suggestion = known ? shown_->suggestions[label] : core::NameSuggestion();
      put(label, kMean,
          known ? meanWaterText(*dataset, core::overallEntry(shown_->census, label)) : QString());
      put(label, kSuggestion, QString::fromStdString(suggestion.name));
      const QString reason = known && suggestion.reason.empty() ? whyNoSuggestion(*dataset)
                                                                : QString::fromStdString(suggestion.reason);
      put(label, kReason, reason).setToolTip(reason);
      if (!suggestion.name.empty()) acceptAll_->setEnabled(true);
    }
  }

  static QString whyNoSuggestion(const Dataset& dataset) {
    return core::waterLevels(dataset).empty() ? "Suggestions take both temperature and salinity"
                                              : "No one water mass fits a quarter of its area";
  }

  /// Cells are kept, so that a new result does not interrupt typing.
  QTableWidgetItem& put(int row, int column, const QString& text) {
    if (!table_->item(row, column)) {
      auto* item = new QTableWidgetItem;
      if (column != kName) item->setFlags(item->flags() & ~Qt::ItemIsEditable);
      QFont font = table_->font();
      font.setItalic(column == kSuggestion);
      item->setFont(font);
      table_->setItem(row, column, item);
    }
    table_->item(row, column)->setText(text);
    return *table_->item(row, column);
  }

  void rename(int label, const QString& name) {
    workspace().setClassName(label, name.simplified().toStdString());
    invalidate(Change::Names);
  }

  void accept(int label) {
    if (const QString name = table_->item(label, kSuggestion)->text(); !name.isEmpty()) rename(label, name);
  }

  void selectClass(int label) {
    if (const SnapshotResult* snapshot = workspace().snapshot(workspace().leadingSide())) {
      workspace().setBrushed(pointsOfClass(*snapshot, label));
    }
  }

  QTableWidget* table_ = new QTableWidget(0, 4);
  QPushButton* acceptAll_ = new QPushButton("Use the suggestions");
  Prepared<std::shared_ptr<const Result>, ClassPortraits> portraits_;
  std::shared_ptr<const ClassPortraits> shown_;
};

}  // namespace

ViewSpec namesViewSpec() {
  return {"Names",
          "Which water mass is each class? Name them, with suggestions from published ranges.",
          {},
          [](Workspace& workspace) { return new NamesView(workspace); }};
}

}  // namespace escm::ui

#include <QCheckBox>
#include <cmath>

#include "core/kinds/ocean/census.h"
#include "ui/kinds/ocean/ocean_plotting.h"
#include "ui/kinds/ocean/ocean_views.h"
#include "ui/views/general/plot_view.h"
#include "ui/views/prepared.h"

namespace escm::ui {
namespace {

struct TakenCensus {
  std::shared_ptr<const Result> result;
  core::Census census;
};

std::vector<core::CensusMeasure> censusMeasures(const Dataset& dataset, const core::Census& census) {
  constexpr std::size_t kMostProperties = 3;
  std::vector<core::CensusMeasure> measures = core::meanProperties(dataset);
  measures.resize(std::min(measures.size(), kMostProperties));
  for (core::CensusMeasure& measure : measures) measure.name.insert(0, "Mean ");
  const bool deep = !std::isnan(census[0][0].volume);
  measures.insert(measures.begin(), {deep ? "Volume" : "Area", deep ? "10⁶ km³" : "10⁶ km²",
                                     [deep](const core::CensusEntry& entry) {
                                       return (deep ? entry.volume : entry.area) / 1e6;
                                     }});
  return measures;
}

class CensusView : public PlotView {
 public:
  explicit CensusView(Workspace& workspace)
      : PlotView(workspace, Change::Results | Change::Snapshot | Change::Names),
        chooser_(new SideChooser([this] { invalidate(Change::Results); })),
        census_([this] { invalidate(Change::Results); }) {
    QLabel* caption = makeCaption();
    caption->setText(
        "Means are weighted by area and thickness. Click a dot to go to its snapshot and select its class.");
    connect(relative_, &QCheckBox::toggled, this, [this] { invalidate(Change::Results); });
    controls().addWidget(chooser_);
    controls().addWidget(relative_);
    controls().addWidget(caption, 1);
    plot().onClickAt = [this](QPointF pixel) { choose(markAt(pixel)); };
    plot().describeAt = [this](QPointF pixel) { return describe(markAt(pixel)); };
  }

  bool busy() const override { return census_.busy(); }

 private:
  /// One dot of one curve.
  struct Mark {
    const QCPAxisRect* rect;
    QPointF at;
    int snapshot;
    int label;
  };

  void refresh(Changes changes) override {
    if (changes.testFlag(Change::Data)) census_.reset();
    side_ = chooser_->sideIn(workspace());
    if (const std::shared_ptr<const Result>& result = workspace().result(side_)) {
      census_.get(result, [dataset = workspace().dataset(), result](const Monitor&) {
        return TakenCensus{result, core::takeCensus(*dataset, result->snapshots, result->clusters)};
      });
    }
    PlotView::refresh(changes);
  }

  void build() override {
    marks_.clear();
    shown_ = workspace().result(side_) ? census_.latest() : nullptr;
    dataset_ = workspace().dataset();
    if (!shown_) return plot().setMessage(busy() ? "Counting…" : "Run a method to count its classes.");
    for (const core::CensusMeasure& measure : censusMeasures(*dataset_, shown_->census)) addMeasure(measure);
    plot().setKey(classKeyIfExporting(plot(), workspace()));
  }

  void addMeasure(const core::CensusMeasure& measure) {
    QCPAxisRect* rect = plot().addAxes(
        {}, {}, (relative_->isChecked() ? "Δ " : "") + quantityLabel({measure.name, measure.unit}));
    dateAlong(rect->axis(QCPAxis::atBottom), *dataset_);
    shadeSteps(plot(), rect, workspace().snapshot(side_)->steps, withAlpha(plot().theme().accent, 28));
    ValueRange range;
    for (int label = 0; label < shown_->result->clusters; ++label) {
      QVector<double> x;
      QVector<double> y;
      double start = relative_->isChecked() ? NAN : 0;
      for (int snapshot = 0; snapshot < std::ssize(shown_->census); ++snapshot) {
        const StepRange steps = shown_->result->snapshots[snapshot].steps;
        x.append(steps.first + (steps.count - 1) / 2.0);
        const double value = measure.of(shown_->census[snapshot][label]);
        if (std::isnan(start)) start = value;
        y.append(value - start);
        marks_.push_back({rect, {x.back(), y.back()}, snapshot, label});
      }
      range.include(y);
      plot().addCurve(rect, x, y, clusterColour(label), {}, x.size() <= 40);
    }
    range.showOn(rect->axis(QCPAxis::atLeft));
  }

  const Mark* markAt(QPointF pixel) const {
    const Mark* nearest = nullptr;
    double reach = 14;
    for (const Mark& mark : marks_) {
      if (const double distance = QLineF(toPixel(mark.rect, mark.at), pixel).length(); distance < reach) {
        nearest = &mark;
        reach = distance;
      }
    }
    return nearest;
  }

  void choose(const Mark* mark) {
    if (!mark || dataset_ != workspace().dataset()) return;
    const SnapshotResult& snapshot = shown_->result->snapshots[mark->snapshot];
    workspace().setBrushed(pointsOfClass(snapshot, mark->label));
    workspace().setStep(snapshot.steps.first);
  }

  QString describe(const Mark* mark) const {
    if (!mark) return {};
    const std::string dates = core::describeSteps(*dataset_, shown_->result->snapshots[mark->snapshot].steps);
    return QString::fromStdString(
        fmt::format("{}, {}: {:.5g}", workspace().className(mark->label), dates, mark->at.y()));
  }

  SideChooser* chooser_;
  QCheckBox* relative_ = new QCheckBox("Change since the start");
  Side side_ = Side::Left;
  Prepared<std::shared_ptr<const Result>, TakenCensus> census_;
  std::shared_ptr<const Dataset> dataset_;
  std::shared_ptr<const TakenCensus> shown_;
  std::vector<Mark> marks_;
};

}  // namespace

ViewSpec censusViewSpec() {
  return {"Census",
          "Is a class growing, warming or freshening? Its area and mean water over time.",
          {},
          [](Workspace& workspace) { return new CensusView(workspace); }};
}

}  // namespace escm::ui

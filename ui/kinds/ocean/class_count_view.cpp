#include "core/kinds/ocean/class_count.h"
#include "core/run/plan.h"
#include "ui/kinds/ocean/ocean_views.h"
#include "ui/kinds/ocean/result_plot_view.h"

namespace escm::ui {
namespace {

core::ClassCounts countsForRun(const Dataset& dataset, const Result& result, const Monitor& monitor) {
  if (result.options.find == Find::Regions) throw Error("These guides are for water masses, not regions.");
  Options options = result.options;
  options.model.reset();
  core::Plan plan = core::planRun(dataset, options);
  return core::judgeClassCounts(dataset.as<GridGeometry>(),
                                core::describeWater(dataset, core::plannedWindows(dataset, plan, monitor)),
                                options.seed, monitor);
}

class ClassCountView : public ResultPlotView<core::ClassCounts> {
 public:
  explicit ClassCountView(Workspace& workspace) : ResultPlotView(workspace, countsForRun) {}

 private:
  void draw(const core::ClassCounts& counts, const Result& /*result*/) override {
    if (counts.judgements.empty()) return plot().setMessage("There are too few cells to judge by.");
    setCaption(QString("Water is a continuum, so these are guides. “auto” takes %1 for centres and %2 for a "
                       "mixture. Cells are thinned to one in %3 × %3.")
                   .arg(counts.forCentres)
                   .arg(counts.forMixture)
                   .arg(counts.thinning));
    addGuide(counts, "Variance explained (%)", "k-means", &core::CountJudgement::explained, 100,
             counts.forCentres);
    addGuide(counts, "Same class on resampling (%)", "k-means", &core::CountJudgement::stability, 100,
             counts.forCentres);
    addGuide(counts, "BIC (less is better)", "Gaussian mixture", &core::CountJudgement::bic, 1,
             counts.forMixture);
  }

  void addGuide(const core::ClassCounts& counts, const QString& label, const QString& method,
                double core::CountJudgement::* measure, double factor, int chosen) {
    QCPAxisRect* rect = plot().addAxes("Number of classes", label, method);
    QVector<double> numbers;
    QVector<double> values;
    for (const core::CountJudgement& judgement : counts.judgements) {
      numbers << judgement.classes;
      values << factor * (judgement.*measure);
    }
    countAlong(rect->axis(QCPAxis::atBottom));
    rect->axis(QCPAxis::atBottom)->setRange(numbers.front() - 0.5, numbers.back() + 0.5);
    shadeSteps(plot(), rect, {chosen, 1}, withAlpha(plot().theme().accent, 28));
    plot().addCurve(rect, numbers, values, plot().theme().accent, {}, true);
    ValueRange range;
    range.include(values);
    range.showOn(rect->axis(QCPAxis::atLeft));
  }
};

}  // namespace

ViewSpec classCountViewSpec() {
  return {"How many",
          "How many classes suit this water? Variance explained, stability and BIC.",
          {},
          [](Workspace& workspace) { return new ClassCountView(workspace); }};
}

}  // namespace escm::ui

#include <algorithm>

#include "core/kinds/ocean/class_trends.h"
#include "ui/kinds/ocean/ocean_views.h"
#include "ui/kinds/ocean/result_plot_view.h"

namespace escm::ui {
namespace {

class TrendsView : public ResultPlotView<core::ClassTrends> {
 public:
  explicit TrendsView(Workspace& workspace)
      : ResultPlotView(workspace, [](const Dataset& dataset, const Result& result, const Monitor&) {
          return core::classTrends(dataset, result);
        }) {}

 private:
  void draw(const core::ClassTrends& found, const Result& result) override {
    const std::string caution = core::cautionOnTrends(*workspace().dataset(), result);
    setCaption(QString::fromStdString(
        caution.empty()
            ? "Bars are 95 % intervals that allow for autocorrelation. A filled dot's bar leaves out zero."
            : caution));
    if (found.times.size() < 3) return plot().setMessage("A trend's interval takes three windows or more.");
    for (const core::TrendingMeasure& measure : found.measures) addMeasure(measure, found.per);
    plot().setKey(classKeyIfExporting(plot(), workspace()));
  }

  void addMeasure(const core::TrendingMeasure& measure, const std::string& per) {
    const double factor = measure.unit.starts_with("km") ? 1e-6 : 1;
    const std::string unit = fmt::format("{}{} per {}", factor < 1 ? "10⁶ " : "", measure.unit, per);
    QCPAxisRect* rect =
        plot().addAxes("Class", QString::fromStdString(unit).trimmed(), QString::fromStdString(measure.name));
    const auto classes = static_cast<int>(measure.trends.size());
    countAlong(rect->axis(QCPAxis::atBottom));
    rect->axis(QCPAxis::atBottom)->setRange(0.5, classes + 0.5);
    plot().addCurve(rect, {0.5, classes + 0.5}, {0, 0}, plot().theme().axis);
    ValueRange range{0, 0};
    for (const core::Trend& trend : measure.trends)
      range.include(std::array{factor * (trend.slope - trend.margin), factor * (trend.slope + trend.margin)});
    range.showOn(rect->axis(QCPAxis::atLeft));
    plot().addDrawing(rect, [this, rect, factor, trends = measure.trends](QPainter& painter) {
      painter.setRenderHint(QPainter::Antialiasing);
      for (int label = 0; label < std::ssize(trends); ++label) {
        const core::Trend& trend = trends[label];
        if (std::isnan(trend.margin)) continue;
        const auto at = [&](double slope) { return toPixel(rect, {label + 1.0, factor * slope}); };
        painter.setPen(QPen(clusterColour(label), 2));
        painter.drawLine(at(trend.slope - trend.margin), at(trend.slope + trend.margin));
        painter.setBrush(trend.significant() ? clusterColour(label) : plot().theme().background);
        painter.drawEllipse(at(trend.slope), 4, 4);
      }
    });
  }
};

}  // namespace

ViewSpec trendsViewSpec() {
  return {"Trends", "Is the change real? Each class's trends, with 95 % intervals.",
          [](const Dataset& dataset) { return dataset.stepCount() > 2; },
          [](Workspace& workspace) { return new TrendsView(workspace); }};
}

}  // namespace escm::ui

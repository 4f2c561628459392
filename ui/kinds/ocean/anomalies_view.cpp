#include "core/kinds/anomalies.h"
#include "core/kinds/ocean/regions.h"
#include "ui/kinds/ocean/ocean_views.h"
#include "ui/kinds/ocean/result_plot_view.h"

namespace escm::ui {
namespace {

/// For each channel, classes x steps: the mean anomaly of the cells that a class has at the time.
using MeanAnomalies = std::vector<Matrix>;

MeanAnomalies meanAnomalies(const Dataset& dataset, const Result& result, const Monitor& monitor) {
  const Eigen::ArrayXd areas = core::weightsOf(dataset);
  MeanAnomalies means(dataset.channels.size(), Matrix::Constant(result.clusters, dataset.stepCount(), NAN));
  for (int channel = 0; channel < std::ssize(means); ++channel) {
    monitor.checkStop();
    const core::Anomalies anomalies(dataset, channel, dataset.stepCount());
    for (const SnapshotResult& snapshot : result.snapshots) {
      means[channel].middleCols(snapshot.steps.first, snapshot.steps.count) =
          core::meansByClass(anomalies.during(snapshot.steps), snapshot.labels, result.clusters, areas);
    }
  }
  return means;
}

class AnomaliesView : public ResultPlotView<MeanAnomalies> {
 public:
  explicit AnomaliesView(Workspace& workspace) : ResultPlotView(workspace, meanAnomalies) {
    addControl(channels_);
    connect(channels_, &QComboBox::activated, this, [this] { invalidate(Change::Results); });
    setCaption(
        "The mean by area of each class's cells, less each cell's usual value. Seasons are removed if there "
        "are two dated years.");
  }

 private:
  void draw(const MeanAnomalies& means, const Result& /*result*/) override {
    const Dataset& dataset = *workspace().dataset();
    QStringList labels;
    for (int channel = 0; channel < std::ssize(means); ++channel) labels << channelLabel(dataset, channel);
    offerChoices(*channels_, labels);
    const int channel = std::max(0, channels_->currentIndex());
    QCPAxisRect* rect =
        plot().addAxes({}, quantityLabel({"Anomaly", dataset.channels[channel].unit}), labels[channel]);
    dateAlong(rect->axis(QCPAxis::atBottom), dataset);
    shadeSteps(plot(), rect, workspace().snapshot(side())->steps, withAlpha(plot().theme().accent, 28));
    QVector<double> steps;
    for (int step = 0; step < dataset.stepCount(); ++step) steps << step;
    ValueRange range;
    for (int label = 0; label < means[channel].rows(); ++label) {
      const Eigen::VectorXd series = means[channel].row(label).cast<double>();
      range.include(series);
      plot().addCurve(rect, steps, QVector<double>(series.data(), series.data() + series.size()),
                      clusterColour(label));
    }
    range.showOn(rect->axis(QCPAxis::atLeft));
    plot().setKey(classKeyIfExporting(plot(), workspace()));
  }

  QComboBox* channels_ = new QComboBox;
};

}  // namespace

ViewSpec anomaliesViewSpec() {
  return {"Anomalies", "How does each class or region vary? Its mean series, with the seasons removed.",
          hasChangingFields, [](Workspace& workspace) { return new AnomaliesView(workspace); }};
}

}  // namespace escm::ui

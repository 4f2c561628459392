#include <QCheckBox>

#include "core/kinds/ocean/water.h"
#include "ui/kinds/ocean/isopycnals.h"
#include "ui/kinds/ocean/ocean_plotting.h"
#include "ui/kinds/ocean/ocean_views.h"
#include "ui/views/general/plot_view.h"

namespace escm::ui {
namespace {

class TsView : public PlotView {
 public:
  explicit TsView(Workspace& workspace)
      : PlotView(workspace, Change::Results | Change::Snapshot | Change::Step | Change::Names) {
    level_->setToolTip("The level whose water is drawn");
    connect(level_, &QComboBox::activated, this, [this] { invalidate(); });
    connect(zoom_, &QCheckBox::toggled, this, [this] { invalidate(Change::Results); });
    controls().addWidget(level_);
    controls().addWidget(zoom_);
    controls().addWidget(conventions_, 1);
  }

 private:
  void refresh(Changes changes) override {
    if (changes.testFlag(Change::Data)) {
      const Dataset& dataset = *workspace().dataset();
      QStringList levels;
      for (const core::WaterLevel level : core::waterLevels(dataset)) {
        const double depth = dataset.channels[level.salinity].level.value_or(0);
        levels.append(QString::fromStdString(core::levelText(depth, dataset.as<GridGeometry>().levelUnit)));
      }
      offerChoices(*level_, levels);
      const bool inSitu = dataset.channels[waterLevel().temperature].quantity == Quantity::InSituTemperature;
      conventions_->setText(QString("Contours: σ₀ in kg/m³ by TEOS-10, from Reference Salinity. The file's "
                                    "temperature is taken as %1.")
                                .arg(inSitu ? "in situ, and converted to potential" : "potential"));
      steps_ = {};
      salinity_ = temperature_ = {};
    }
    if (changes.testFlag(Change::Brush) && zoom_->isChecked()) plot().refresh();
    PlotView::refresh(changes);
  }

  void build() override {
    bool drawn = false;
    for (const Side side : kSides) {
      const SnapshotResult* snapshot = workspace().snapshot(side);
      if (snapshot) addDiagram(titleOf(side), snapshot->steps, snapshot->labels);
      drawn = drawn || snapshot;
    }
    if (!drawn) addDiagram({}, workspace().steps(), Labels(workspace().dataset()->pointCount(), kNoLabel));
    plot().setKey(classKeyIfExporting(plot(), workspace()));
    ValueRange salinity = salinity_;
    ValueRange temperature = temperature_;
    if (const std::vector<int>& selected = workspace().brushed(); zoom_->isChecked() && !selected.empty()) {
      salinity = temperature = {};
      salinity.include(water_.salinity(selected));
      temperature.include(water_.potentialTemperature(selected));
    }
    for (const QCPAxisRect* rect : plot().axisRects()) {
      salinity.showOn(rect->axis(QCPAxis::atBottom));
      temperature.showOn(rect->axis(QCPAxis::atLeft));
    }
  }

  core::WaterLevel waterLevel() const {
    return core::waterLevels(*workspace().dataset())[level_->currentIndex()];
  }

  /// The axes only ever grow, so that the water moves and the axes stay still.
  const core::Water& waterOf(StepRange steps) {
    if (steps == steps_) return water_;
    steps_ = steps;
    water_ = core::waterDuring(*workspace().dataset(), waterLevel(), steps);
    salinity_.include(water_.salinity);
    temperature_.include(water_.potentialTemperature);
    return water_;
  }

  void addDiagram(const QString& title, StepRange steps, const Labels& labels) {
    const core::Water& water = waterOf(steps);
    const QString dates = QString::fromStdString(core::describeSteps(*workspace().dataset(), steps));
    QCPAxisRect* rect =
        plot().addAxes("Practical salinity", "θ (°C)", title.isEmpty() ? dates : title + " · " + dates);
    for (QCPAxis* axis : rect->axes()) axis->grid()->setVisible(false);
    PointCloud cloud;
    for (int point = 0; point < std::ssize(labels); ++point) {
      cloud.positions.emplace_back(water.salinity[point], water.potentialTemperature[point]);
      cloud.colours.push_back(clusterColour(labels[point]).rgb());
    }
    plot().addDrawing(rect,
                      [this, rect](QPainter& painter) { paintIsopycnals(painter, rect, plot().theme()); });
    plot().addPoints(rect, std::move(cloud));
    plot().addDrawing(
        rect, [this, rect](QPainter& painter) { paintIsopycnalLabels(painter, rect, plot().theme()); });
  }

  QComboBox* level_ = new QComboBox;
  QCheckBox* zoom_ = new QCheckBox("Zoom to the selection");
  QLabel* conventions_ = makeCaption();
  StepRange steps_;
  core::Water water_;
  ValueRange salinity_;
  ValueRange temperature_;
};

}  // namespace

ViewSpec tsViewSpec() {
  return {"T-S", "What water is each class? Potential temperature against salinity, over density contours.",
          [](const Dataset& dataset) { return !core::waterLevels(dataset).empty(); },
          [](Workspace& workspace) { return new TsView(workspace); }};
}

}  // namespace escm::ui

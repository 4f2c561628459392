#include <algorithm>

#include "ui/views/general/general_views.h"
#include "ui/views/general/plot_view.h"

namespace escm::ui {
namespace {

class TrainingView : public PlotView {
 public:
  explicit TrainingView(Workspace& workspace) : PlotView(workspace, Change::Results | Change::Loss) {}

 protected:
  void build() override {
    std::vector<Side> trained;
    for (const Side side : kSides) {
      if (!workspace().loss(side).empty()) trained.push_back(side);
    }
    if (!trained.empty()) {
      addLoss(trained, "Reconstruction", &LossTerms::reconstruction);
      addLoss(trained, "Sparsity", &LossTerms::sparsity);
    }
    const std::vector<Side> sides = sidesWithResults();
    for (const Side side : sides) addAlpha(side);
    if (plot().axisRectCount() > 0) {
      plot().setMessage({});
    } else if (!sides.empty()) {
      plot().setMessage(
          "Neither method trains or weighs the past. LSTM-ESCM has a loss; CESM and AFFECT have α.");
    }
  }

 private:
  void addLoss(const std::vector<Side>& sides, const QString& name, double LossTerms::* term) {
    const bool alone = sides.size() == 1;
    QCPAxisRect* rect =
        plot().addAxes("Epoch", "Loss", alone ? titleOf(sides.front()) + ": " + name.toLower() : name);
    int epochs = 2;
    for (const Side side : sides) {
      QVector<double> x;
      QVector<double> y;
      for (const LossTerms& terms : workspace().loss(side)) {
        x << static_cast<double>(x.size() + 1);
        y << terms.*term;
      }
      plot().addCurve(rect, x, y, colourOf(side), alone ? "" : titleOf(side), x.size() < 3);
      epochs = std::max(epochs, static_cast<int>(x.size()));
    }
    countAlong(rect->axis(QCPAxis::atBottom));
    rect->axis(QCPAxis::atBottom)->setRange(0, 1.02 * epochs);
    fitToCurves(rect->axis(QCPAxis::atLeft));
  }

  void addAlpha(Side side) {
    QVector<double> x;
    QVector<double> y;
    const std::vector<SnapshotResult>& snapshots = workspace().result(side)->snapshots;
    for (int index = 0; index < std::ssize(snapshots); ++index) {
      if (const std::optional<double> alpha = snapshots[index].alpha) {
        x << index + 1;
        y << *alpha;
      }
    }
    if (x.empty()) return;
    QCPAxisRect* rect = addSnapshotAxes(side, "α", titleOf(side) + ": weight on the present");
    plot().addCurve(rect, x, y, colourOf(side), {}, x.size() < 60);
    setPaddedRange(rect->axis(QCPAxis::atLeft), 0, 1);
  }
};

}  // namespace

View* makeTrainingView(Workspace& workspace) {
  return new TrainingView(workspace);
}

}  // namespace escm::ui

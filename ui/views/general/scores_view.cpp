#include <algorithm>
#include <cmath>
#include <limits>

#include "core/cluster/scores.h"
#include "ui/views/general/general_views.h"
#include "ui/views/general/plot_view.h"

namespace escm::ui {
namespace {

constexpr double kNoScore = std::numeric_limits<double>::quiet_NaN();

/// A figure for one snapshot of a result.
using Measure = std::function<double(const Result&, int index)>;

double errorPercent(const Result& result, int index) {
  const std::optional<Score>& score = result.snapshots[index].score;
  return score ? 100 * score->error : kNoScore;
}

double mutualInformation(const Result& result, int index) {
  const std::optional<Score>& score = result.snapshots[index].score;
  return score ? score->nmi : kNoScore;
}

double meanConfidence(const Result& result, int index) {
  const auto confidence = result.snapshots[index].confidence.array();
  return confidence.isFinite().select(confidence, 0).sum() /
         static_cast<double>(confidence.isFinite().count());
}

double changedPercent(const Result& result, int index) {
  if (index == 0) return kNoScore;
  const core::Differences moved =
      core::differences(result.snapshots[index - 1].labels, result.snapshots[index].labels);
  return 100.0 * static_cast<double>(moved.points.size()) / moved.compared;
}

class ScoresView : public PlotView {
 public:
  explicit ScoresView(Workspace& workspace) : PlotView(workspace, Change::Results) {}

 protected:
  void build() override {
    const std::vector<Side> sides = sidesWithResults();
    if (sides.empty()) return;
    if (!workspace().result(sides.front())->score) {
      addMeasure(sides, "Mean confidence", "0 to 1", meanConfidence, 1);
      if (evolves(sides)) addMeasure(sides, "Changed cluster", "% of points", changedPercent, 0);
    } else {
      addMeasure(sides, "Error", "% of points", errorPercent, 0);
      addMeasure(sides, "Mutual information", "NMI", mutualInformation, 1);
    }
    if (sides.size() == 2) addAgreement();
    addBars(sides, "Time", "Seconds", [](const Result& result, int) { return result.seconds; });
    Key key;
    for (const Side side : sides) key.entries.push_back({titleOf(side), colourOf(side).rgb()});
    plot().setKey(key);
  }

 private:
  bool evolves(const std::vector<Side>& sides) const {
    return workspace().result(sides.front())->snapshots.size() > 1;
  }

  /// The axis always shows `best`. A measure that belongs to no one side is drawn in a colour of its own.
  void addMeasure(const std::vector<Side>& sides, const QString& title, const QString& unit,
                  const Measure& measure, double best, const QColor& colour = {}) {
    if (!evolves(sides)) return addBars(sides, title, unit, measure, colour);
    QCPAxisRect* rect = addSnapshotAxes(sides.front(), unit, title);
    const double length = rect->axis(QCPAxis::atBottom)->range().size();
    for (const Side side : sides) {
      const Result& result = *workspace().result(side);
      const auto count = static_cast<int>(result.snapshots.size());
      QVector<double> x;
      QVector<double> y;
      for (int index = 0; index < count; ++index) {
        // The other side may be cut into another number of snapshots.
        x << 0.5 + (index + 0.5) * length / count;
        y << measure(result, index);
      }
      QCPGraph* curve =
          plot().addCurve(rect, x, y, colour.isValid() ? colour : colourOf(side), {}, count < 60);
      // Dashes let the first curve show where the two are equal.
      if (side != sides.front()) curve->setPen(QPen(colourOf(side), 1.8, Qt::DashLine));
    }
    fitToCurves(rect->axis(QCPAxis::atLeft), QCPRange(best, best == 0 ? 1 : 0.99 * best));
  }

  void addAgreement() {
    const Result& right = *workspace().result(Side::Right);
    const Measure agreement = [&right](const Result& left, int index) {
      const SnapshotResult& ours = left.snapshots[index];
      const SnapshotResult& theirs =
          right.snapshots[snapshotAt(right, ours.steps.first + ours.steps.count / 2)];
      const std::optional<Score> match = core::score(ours.labels, theirs.labels);
      return match ? 100 * (1 - match->error) : kNoScore;
    };
    addMeasure({Side::Left}, "Agreement of the panes", "% of points", agreement, 100,
               plot().theme().faintText);
  }

  void addBars(const std::vector<Side>& sides, const QString& title, const QString& unit,
               const Measure& measure, const QColor& colour = {}) {
    QCPAxisRect* rect = plot().addAxes({}, unit, title);
    QCPAxis* across = rect->axis(QCPAxis::atBottom);
    across->setTicks(false);
    across->grid()->setVisible(false);
    across->setRange(-0.7, static_cast<double>(sides.size()) - 0.3);
    if (evolves(sides)) plot().plotLayout()->setColumnStretchFactor(plot().axisRectCount() - 1, 0.6);
    double highest = 0;
    for (int place = 0; place < std::ssize(sides); ++place) {
      const double value = measure(*workspace().result(sides[place]), 0);
      if (!std::isfinite(value)) continue;
      highest = std::max(highest, value);
      const QColor fill = colour.isValid() ? colour : colourOf(sides[place]);
      plot().addDrawing(rect, [this, rect, place, value, fill](QPainter& painter) {
        const QRectF bar(toPixel(rect, {place - 0.3, value}), toPixel(rect, {place + 0.3, 0}));
        painter.fillRect(bar, fill);
        painter.setPen(plot().theme().text);
        painter.drawText(QRectF(bar.center().x() - 40, bar.top() - 22, 80, 20),
                         Qt::AlignHCenter | Qt::AlignBottom, QString::number(value, 'f', value < 10 ? 2 : 1));
      });
    }
    rect->axis(QCPAxis::atLeft)->setRange(0, highest > 0 ? 1.25 * highest : 1);
  }
};

}  // namespace

View* makeScoresView(Workspace& workspace) {
  return new ScoresView(workspace);
}

}  // namespace escm::ui

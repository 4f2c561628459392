#include <algorithm>

#include "core/methods/link/link_record.h"
#include "core/run/plan.h"
#include "core/run/run.h"
#include "ui/plot/colour_map.h"
#include "ui/views/general/general_views.h"
#include "ui/views/general/plot_view.h"
#include "ui/views/prepared.h"

namespace escm::ui {
namespace {

using Record = std::shared_ptr<const core::LinkRecord>;

/// A record is too large to keep with every result, and the same seed gives the same run again.
Record recordOf(const Dataset& dataset, const Result& result, const Monitor& monitor) {
  const Result again = core::run(dataset, result.options, monitor, {.keepLinks = true});
  if (!again.links) throw Error("This saved network has no LSTM for each link.");
  const SparseMatrix& made = again.snapshots.back().coefficients;
  const SparseMatrix& shown = result.snapshots.back().coefficients;
  // Another processor rounds differently.
  constexpr float kRounding = 0.2F;
  if (made.cols() != shown.cols() || (made - shown).norm() > kRounding * shown.norm())
    throw Error(
        "This run was made by an earlier release, or from other inputs. Press Run to follow its links.");
  return again.links;
}

class LinkView : public PlotView {
 public:
  explicit LinkView(Workspace& workspace)
      : PlotView(workspace, Change::Results | Change::Snapshot | Change::Pick),
        records_([this] { invalidate(Change::Results); }) {}

  bool busy() const override { return records_.busy(); }

 private:
  bool hasLinks(Side side) const {
    const Shown& shown = workspace().shown(side);
    return core::kindOf(*workspace().dataset()).hasValues && shown.result && shown.result->complete &&
           !shown.truth && core::methodOf(shown.result->used).hasNetwork &&
           core::wiringFor(shown.result->used) == core::Wiring::Links;
  }

  void refresh(Changes changes) override {
    if (changes.testFlag(Change::Data)) records_.reset(1);
    side_ = hasLinks(Side::Left) ? Side::Left : Side::Right;
    result_ = hasLinks(side_) && workspace().partner() != kNoPoint ? workspace().result(side_) : nullptr;
    record_ = !result_ ? nullptr
                       : records_.get(result_, [dataset = workspace().dataset(),
                                                result = result_](const Monitor& monitor) {
                           return recordOf(*dataset, *result, monitor);
                         });
    PlotView::refresh(changes);
  }

  void build() override {
    if (!hasLinks(side_))
      return plot().setMessage("Run LSTM-ESCM under the tuned preset, which has an LSTM for each link.");
    if (workspace().partner() == kNoPoint) {
      return plot().setMessage(workspace().picked() == kNoPoint
                                   ? "Click two points in turn to follow their link through time."
                                   : "Now click a second point.");
    }
    if (!record_ || result_ != workspace().result(side_))
      return plot().setMessage(records_.error().empty() ? "Working…"
                                                        : QString::fromStdString(records_.error()));
    moments_ = core::followLink(**record_, workspace().picked(), workspace().partner());
    if (moments_.empty()) return plot().setMessage("No snapshot holds both of these points.");
    addEvidence((*record_)->links->evidence().channels);
    addGates();
    addState();
    addCoefficient();
  }

  /// With a gap in each snapshot that lacks either point.
  void addCurve(QCPAxisRect* rect, const QColor& colour, const QString& name,
                const std::function<double(const core::LinkMoment&)>& value) {
    QVector<double> x;
    QVector<double> y(std::ssize(result_->snapshots), NAN);
    while (x.size() < y.size()) x << static_cast<double>(x.size() + 1);
    for (const core::LinkMoment& moment : moments_) y[moment.snapshot] = value(moment);
    plot().addCurve(rect, x, y, colour, name, x.size() < 40);
  }

  static void fitUnderLegend(QCPAxisRect* rect, QCPRange range) {
    for (const QCPGraph* graph : rect->graphs()) {
      bool found = false;
      if (const QCPRange own = graph->getValueRange(found); found) range.expand(own);
    }
    const double room = 0.15 * static_cast<double>(rect->graphs().size()) * range.size();
    setPaddedRange(rect->axis(QCPAxis::atLeft), range.lower, range.upper + room);
  }

  void addEvidence(std::span<const core::LinkChannel> channels) {
    QCPAxisRect* rect = addSnapshotAxes(side_, {}, "1. Evidence read");
    const std::array colours{plot().theme().text, plot().theme().caution};
    std::size_t drawn = 0;
    for (int channel = 0; channel < std::ssize(channels); ++channel) {
      if (!channels[channel].shown) continue;
      addCurve(rect, colours.at(drawn++), QString::fromUtf8(channels[channel].name),
               [&](const core::LinkMoment& moment) { return moment.evidence[channel]; });
    }
    fitUnderLegend(rect, {0, 1});
  }

  void addGates() {
    QCPAxisRect* rect = addSnapshotAxes(side_, {}, "2. Gates, mean of the units");
    addCurve(rect, plot().theme().alarm, "Forgets",
             [](const core::LinkMoment& moment) { return 1 - moment.forget.mean(); });
    addCurve(rect, plot().theme().text, "Lets in",
             [](const core::LinkMoment& moment) { return moment.input.mean(); });
    addCurve(rect, plot().theme().axis, "Lets out",
             [](const core::LinkMoment& moment) { return moment.output.mean(); });
    fitUnderLegend(rect, {0, 1});
  }

  void addState() {
    QCPAxisRect* rect = addSnapshotAxes(side_, "Unit", "3. State: red +, blue −");
    const auto units = static_cast<int>(moments_.front().cell.size());
    countAlong(rect->axis(QCPAxis::atLeft));
    rect->axis(QCPAxis::atLeft)->setRange(0.5, units + 0.5);
    plot().addDrawing(rect, [rect, units, moments = moments_](QPainter& painter) {
      const ColourScale scale{.map = ColourMap::Balance, .low = -1.2, .high = 1.2};
      for (const core::LinkMoment& moment : moments) {
        for (int unit = 0; unit < units; ++unit) {
          const QPointF corner(moment.snapshot + 0.5, unit + 0.5);
          painter.fillRect(QRectF(toPixel(rect, corner), toPixel(rect, corner + QPointF(1, 1))).normalized(),
                           QColor(scale.colourOf(std::tanh(moment.cell[unit]))));
        }
      }
    });
  }

  /// Each side's coefficient as a share of the point's greatest, so that they can be set beside α.
  void addCoefficient() {
    const bool weighed = std::ranges::any_of(moments_, &core::LinkMoment::candidate);
    QCPAxisRect* rect = addSnapshotAxes(side_, {}, weighed ? "4. Link written" : "4. Link: not a candidate");
    const int from = workspace().picked();
    addCurve(rect, plot().theme().text,
             (*record_)->links->evidence().judgesWholeCuts() ? "Chance of one cluster" : "Output",
             [](const core::LinkMoment& moment) { return moment.chance; });
    addCurve(rect, colourOf(side_), "Coefficient ÷ greatest", [&](const core::LinkMoment& moment) {
      const Vector column = result_->snapshots[moment.snapshot].coefficients.col(from);
      return column[workspace().partner()] / std::max(column.maxCoeff(), 1e-30F);
    });
    const auto& other = workspace().result(opposite(side_));
    if (other && other->snapshots.back().alpha) {
      addCurve(rect, colourOf(opposite(side_)), titleOf(opposite(side_)).section(',', 0, 0) + ": α",
               [&](const core::LinkMoment& moment) {
                 const int step = result_->snapshots[moment.snapshot].steps.first;
                 return other->snapshots[snapshotAt(*other, step)].alpha.value_or(NAN);
               });
    }
    fitUnderLegend(rect, {0, 1});
  }

  Prepared<std::shared_ptr<const Result>, Record> records_;
  Side side_ = Side::Left;
  std::shared_ptr<const Result> result_;
  std::shared_ptr<const Record> record_;
  std::vector<core::LinkMoment> moments_;
};

}  // namespace

View* makeLinkView(Workspace& workspace) {
  return new LinkView(workspace);
}

}  // namespace escm::ui

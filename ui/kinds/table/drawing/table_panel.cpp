#include "ui/kinds/table/drawing/table_plane.h"
#include "ui/plot/panel.h"

namespace escm::ui {
namespace {

class TablePanel : public Panel {
 public:
  TablePanel() : Panel(Axes::Labelled) {}

  QRectF extent() const override { return plane_.extent; }
  double aspect() const override { return 0; }

 protected:
  void prepare() override {
    const std::array channels{content().look.xChannel, content().look.yChannel};
    if (plane_.extent.isNull() || channels != channels_) plane_ = tablePlane(*dataset(), channels);
    channels_ = channels;
    const StepRange steps = content().steps();
    places_ = placesDuring(steps);
    // Among very many points, trails would hide the clusters.
    const bool trails = steps.first >= steps.count && pointCount() <= 1500;
    earlier_ = trails ? placesDuring({steps.first - steps.count, steps.count}) : std::vector<QPointF>{};
  }

  void setUpAxes(QCPAxisRect& rect) const override {
    rect.axis(QCPAxis::atBottom)->setLabel(plane_.titles[0]);
    rect.axis(QCPAxis::atLeft)->setLabel(plane_.titles[1]);
  }

  QPointF placeOf(int point) const override { return places_[point]; }

  void paint(QPainter& painter, const Highlight& highlight) override {
    if (!earlier_.empty()) {
      paintTrails(painter, highlight, 0.65, [this](int point, QPolygonF& trail) {
        if (isShown(earlier_[point])) trail << earlier_[point] << places_[point];
      });
    }
    paintPoints(painter, *this, colouring().colours, colouring().groups, highlight, theme());
  }

 private:
  std::vector<QPointF> placesDuring(StepRange steps) const {
    std::vector<QPointF> places(pointCount());
    for (int point = 0; point < pointCount(); ++point) {
      int count = 0;
      for (int step = steps.first; step < steps.end(); ++step) {
        if (!dataset()->seen(step, point)) continue;
        const Eigen::Vector2f place =
            plane_.weights.lazyProduct(dataset()->steps[step].col(point)) + plane_.offset;
        places[point] += QPointF(place.x(), place.y());
        ++count;
      }
      places[point] = count > 0 ? places[point] / count : kNowhere;
    }
    return places;
  }

  std::array<std::optional<int>, 2> channels_;
  TablePlane plane_;
  std::vector<QPointF> places_;
  std::vector<QPointF> earlier_;
};

}  // namespace

KindDrawing drawingFor(const TableGeometry& /*geometry*/) {
  return {
      .makePanel = [](const Dataset&) -> std::unique_ptr<Panel> { return std::make_unique<TablePanel>(); },
      .shapedMarkers = true,
      .sortsByCluster = false,
      .subject = nullptr,
      .credit = ""};
}

}  // namespace escm::ui

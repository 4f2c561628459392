#include <algorithm>

#include "ui/plot/panel.h"

namespace escm::ui {
namespace {

/// With no data to place them by, points go where k-means saw them, along the embedding's two widest
/// directions.
class EmbeddingPanel : public Panel {
 public:
  EmbeddingPanel() : Panel(Axes::Labelled) {}

  QRectF extent() const override { return extent_; }
  double aspect() const override { return 0; }

 protected:
  void prepare() override {
    const SnapshotResult* snapshot = content().snapshot();
    embedding_ = snapshot && snapshot->embedding.size() > 0 ? snapshot->embedding
                                                            : Matrix::Constant(3, pointCount(), NAN);
    extent_ = {-1, -1, 2, 2};
    if (!embedding_.array().isFinite().any()) return;
    const Eigen::Array3f low =
        embedding_.array().isFinite().select(embedding_, INFINITY).rowwise().minCoeff();
    const Eigen::Array3f size =
        embedding_.array().isFinite().select(embedding_, -INFINITY).rowwise().maxCoeff().array() - low;
    int narrowest = 0;
    size.minCoeff(&narrowest);
    rows_ = {narrowest == 0 ? 1 : 0, narrowest == 2 ? 1 : 2};
    const double margin = 0.05 * std::max(size.maxCoeff(), 1e-3F);
    extent_ = QRectF(low[rows_[0]], low[rows_[1]], size[rows_[0]], size[rows_[1]])
                  .adjusted(-margin, -margin, margin, margin);
  }

  void setUpAxes(QCPAxisRect& rect) const override {
    rect.axis(QCPAxis::atBottom)->setLabel(QString("Embedding, dim %1").arg(rows_[0] + 1));
    rect.axis(QCPAxis::atLeft)->setLabel(QString("Embedding, dim %1").arg(rows_[1] + 1));
  }

  QPointF placeOf(int point) const override {
    return {embedding_(rows_[0], point), embedding_(rows_[1], point)};
  }

  void paint(QPainter& painter, const Highlight& highlight) override {
    paintPoints(painter, *this, colouring().colours, colouring().groups, highlight, theme());
  }

 private:
  Matrix embedding_;
  std::array<int, 2> rows_{0, 1};
  QRectF extent_;
};

}  // namespace

KindDrawing drawingFor(const AbsentGeometry& /*geometry*/) {
  return {.makePanel = [](const Dataset&) -> std::unique_ptr<Panel> {
            return std::make_unique<EmbeddingPanel>();
          },
          .shapedMarkers = true,
          .sortsByCluster = false,
          .subject = nullptr,
          .credit = ""};
}

}  // namespace escm::ui

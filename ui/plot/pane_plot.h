#pragma once

#include <optional>

#include "ui/plot/pane_content.h"
#include "ui/plot/plot_widget.h"

namespace escm::ui {

class Panel;

/// Gives a snapshot's picture its heading and key. On the screen the window names the method, unless the
/// picture is `titled`, and the steps and the clusters; an exported picture says all of that itself.
void caption(PlotWidget& plot, QCPAxisRect* rect, const PaneContent& content, const Colouring& colouring,
             bool titled);

/// One snapshot of a data set: tracks, a map, a table's points or a gallery. The wheel zooms, the right or
/// middle button always pans, and a double click shows everything. Until it has a data set it maps the world.
/// On maps x is longitude and y latitude, in degrees; x grows eastward with no jump, so it may pass 180.
class PanePlot : public PlotWidget {
 public:
  explicit PanePlot(QWidget* parent = nullptr);
  ~PanePlot() override;

  void setContent(PaneContent content);
  const PaneContent& content() const { return content_; }

  /// The part in view, in the data's coordinates; a null rectangle is everything. Setters call no callback.
  void setZoom(const QRectF& zoom);
  const QRectF& zoom() const { return zoom_; }
  /// Marks that stay on a map. A region's left is west and its top is south, so its sizes are positive.
  void setLine(const std::optional<QLineF>& line);
  void setRegion(const std::optional<QRectF>& region);

  std::function<void(QRectF zoom)> onZoom;
  std::function<void(QLineF line)> onLine;
  std::function<void(QRectF region)> onRegion;

  /// Where a point is drawn, or NaN; and where a place in the data's coordinates is.
  QPointF pixelOfPoint(int point);
  QPointF pixelOfPlace(QPointF place);

 protected:
  void build() override;
  void dragged(QPointF from, QPointF to) override;
  void mousePressEvent(QMouseEvent* event) override;
  void mouseMoveEvent(QMouseEvent* event) override;
  void mouseReleaseEvent(QMouseEvent* event) override;
  void mouseDoubleClickEvent(QMouseEvent* event) override;
  void wheelEvent(QWheelEvent* event) override;

 private:
  void zoomByUser(const QRectF& zoom);
  void paintMarks(QPainter& painter) const;

  PaneContent content_;
  QRectF zoom_;
  std::optional<QLineF> line_;
  std::optional<QRectF> region_;
  std::optional<QPointF> panFrom_;
  /// Outlives builds, so that what it has worked out serves the next frame.
  std::unique_ptr<Panel> panel_;
};

}  // namespace escm::ui

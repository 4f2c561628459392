#pragma once

#include <qcustomplot.h>

#include <functional>
#include <memory>
#include <vector>

#include "core/base/matrix.h"
#include "ui/plot/axes.h"
#include "ui/plot/key.h"
#include "ui/plot/picture.h"
#include "ui/plot/point_layer.h"
#include "ui/plot/theme.h"

namespace escm::ui {

/// What dragging with the left button does.
enum class Drag {
  Lasso,   ///< Selects points; with Shift or Ctrl, adds to the selection.
  Box,     ///< The same with a rectangle.
  Pan,     ///< Moves the view.
  Line,    ///< Draws a section's line on a pane.
  Region,  ///< Drags a region on a pane.
};

/// The data set's points in the coordinates of an axis rectangle.
struct PointCloud {
  /// NaN for a point that is not shown.
  std::vector<QPointF> positions;
  /// Empty for points that can be brushed but are drawn in some other way.
  std::vector<QRgb> colours{};
  Labels shapes{};
};

/// The base of every flat view. It themes its axes and legends, and is built only when it is seen: give it
/// `onBuild`, and call refresh() when what it shows has changed.
class PlotWidget : public QCustomPlot {
 public:
  explicit PlotWidget(QWidget* parent = nullptr);
  ~PlotWidget() override;

  /// Fills the plot, which has just been emptied of everything, axis rectangles too. Called before the
  /// first paint after refresh() or a change of theme.
  std::function<void()> onBuild;
  void refresh();
  /// Draws again without building.
  void redraw();
  /// Builds and lays out now if that is due, for callers that need pixel positions.
  void ensureDrawn();

  const Theme& theme() const { return *theme_; }
  /// For ticks, keys and notes on the plot.
  QFont smallFont() const;
  /// Keeps one theme whatever the application's; null follows the application again.
  void fixTheme(const Theme* theme);

  /// @name For onBuild
  /// @{
  /// Says why there is nothing to see, and what to do.
  void setMessage(const QString& message);
  const QString& message() const { return message_; }
  /// A new axis rectangle to the right of the others. Its axes are rect->axis(QCPAxis::atBottom) and atLeft.
  QCPAxisRect* addAxes(const QString& xLabel, const QString& yLabel, const QString& title = {});
  /// The same for a rectangle of a class of its own, which the plot then owns.
  void addAxes(QCPAxisRect* rect);
  /// A rectangle with no axes, for free drawing.
  QCPAxisRect* addCanvas(const QString& title = {});
  /// Plain text over a rectangle.
  void setTitle(QCPAxisRect* rect, const QString& title);
  /// A line, which is listed in the rectangle's legend if it has a name.
  QCPGraph* addCurve(QCPAxisRect* rect, const QVector<double>& x, const QVector<double>& y,
                     const QColor& colour, const QString& name = {}, bool dots = false);
  /// Points that are drawn, hovered, picked and brushed with no more work.
  void addPoints(QCPAxisRect* rect, PointCloud cloud);
  /// Free drawing in pixels (see toPixel), clipped to the rectangle, over what was added before.
  void addDrawing(QCPAxisRect* rect, std::function<void(QPainter&)> paint);
  /// Swatches or a colour bar under the axes.
  void setKey(Key key);
  /// The layer must last until the next build.
  void addPointLayer(const PointLayer* layer);
  /// Labels exported pictures as showing simulated data.
  void setSimulated(bool simulated);
  /// Whether this build is for a picture, not for the screen.
  bool exporting() const { return exporting_; }
  /// @}

  void setHighlight(const Highlight& highlight);
  const Highlight& highlight() const { return highlight_; }
  void setDrag(Drag drag);
  Drag drag() const { return drag_; }

  /// The point under the cursor, or kNoPoint.
  std::function<void(int point)> onHover;
  /// A click on a point, or on none.
  std::function<void(int point)> onPick;
  /// The whole new selection, rising; empty after a click on no point, or Escape.
  std::function<void(std::vector<int> points)> onBrush;
  /// Any click, for plots whose marks are not points.
  std::function<void(QPointF pixel)> onClickAt;
  /// Plain text for a tooltip, or nothing.
  std::function<QString(QPointF pixel)> describeAt;

  /// Draws the plot at its present size from the painter's origin, with no cursor marks.
  void paintForExport(QCPPainter& painter);
  /// `scale` is the pixels of a PNG to each on the screen.
  Picture picture(PictureFormat format, double scale = 2);

 protected:
  virtual void build();
  /// A finished drag of a line or a region, in pixels.
  virtual void dragged(QPointF /*from*/, QPointF /*to*/) {}
  int pointAt(QPointF pixel) const;
  /// Whether this press starts to move the view. With Shift or Ctrl, the left button always brushes.
  bool pans(const QMouseEvent& press) const;
  static double wheelMagnification(const QWheelEvent& event);

  void updateLayout() override;
  bool event(QEvent* event) override;
  void paintEvent(QPaintEvent* event) override;
  void resizeEvent(QResizeEvent* event) override;
  void mousePressEvent(QMouseEvent* event) override;
  void mouseMoveEvent(QMouseEvent* event) override;
  void mouseReleaseEvent(QMouseEvent* event) override;
  void leaveEvent(QEvent* event) override;
  void keyPressEvent(QKeyEvent* event) override;

 private:
  Drag dragWith(Qt::KeyboardModifiers keys) const;
  void rebuild();
  QRect keyArea() const;
  void paintNotices(QPainter& painter) const;
  void addLayerable(const QString& layer, QCPAxisRect* clip, std::function<void(QPainter&)> paint);
  void paintGesture(QPainter& painter) const;
  QPolygonF gestureOutline() const;
  void brush(bool adding);
  void hover(int point);

  const Theme* theme_ = &currentTheme();
  const Theme* fixedTheme_ = nullptr;
  bool needsBuild_ = true;
  bool needsReplot_ = true;
  bool exporting_ = false;
  bool simulated_ = false;
  QString message_;
  Key key_;
  Highlight highlight_;
  Drag drag_ = Drag::Lasso;
  int underCursor_ = kNoPoint;
  /// The cursor's path since the left button went down.
  QPolygonF gesture_;
  Drag gestureKind_ = Drag::Lasso;
  std::vector<std::unique_ptr<QCPLayerable>> drawings_;
  std::vector<std::unique_ptr<PointLayer>> clouds_;
  std::vector<const PointLayer*> pointLayers_;
};

}  // namespace escm::ui

#pragma once

#include <memory>

#include "ui/plot/kind_drawing.h"
#include "ui/plot/pane_content.h"
#include "ui/plot/plot_widget.h"

namespace escm::ui {

/// The picture of one snapshot, for one kind of data. Panes and figures both draw with it. It serves one data
/// set, and keeps what it has worked out from one frame to the next.
class Panel : public PointLayer {
 public:
  void setContent(const PaneContent& content, const Theme& theme);
  const Colouring& colouring() const { return colouring_; }
  const Dataset* dataset() const { return content_.dataset.get(); }
  /// A null rectangle is everything.
  void setZoom(const QRectF& zoom) { zoom_ = zoom; }

  /// Adds the panel to a plot that is being built, with ticks numbered along these edges.
  QCPAxisRect* addTo(PlotWidget& plot, Qt::Edges numbered = Qt::LeftEdge | Qt::BottomEdge);
  /// The room that addTo leaves around the picture.
  QMargins margins(Qt::Edges numbered, const QFont& font) const;

  /// All that there is to see, in the data's coordinates.
  virtual QRectF extent() const = 0;
  /// A unit of x over a unit of y as they are drawn; 0 if they may stretch.
  virtual double aspect() const { return 1; }
  /// Whether x is a longitude that goes all the way round.
  virtual bool wraps() const { return false; }

  /// The part in view, and the way from the data's coordinates to pixels, as last laid out.
  const QRectF& view() const { return view_; }
  const QTransform& toPixels() const { return toPixels_; }

  int pointCount() const override { return static_cast<int>(colouring_.colours.size()); }
  QRect pointArea() const override { return area_; }
  QPointF pixelOf(int point) const override;

 protected:
  enum class Axes { None, Degrees, Labelled };

  /// Without axes y runs down.
  explicit Panel(Axes axes) : axes_(axes) {}
  const PaneContent& content() const { return content_; }
  const Theme& theme() const { return *theme_; }

  /// Called when the content is new.
  virtual void prepare() {}
  virtual void setUpAxes(QCPAxisRect& /*rect*/) const {}
  /// In the data's coordinates; kNowhere if it has no place now.
  virtual QPointF placeOf(int point) const = 0;
  virtual void paint(QPainter& painter, const Highlight& highlight) = 0;

  /// Thin lines in the points' colours, paled by a share, through the places that `trailOf` adds for each.
  void paintTrails(QPainter& painter, const Highlight& highlight, double paleness,
                   const std::function<void(int point, QPolygonF& trail)>& trailOf) const;

 private:
  class FittedRect;

  void fitInto(const QRect& room);

  Axes axes_;
  PaneContent content_;
  const Theme* theme_ = &lightTheme();
  Colouring colouring_;
  QRectF zoom_;
  QRectF view_;
  QRect area_;
  QTransform toPixels_;
};

}  // namespace escm::ui

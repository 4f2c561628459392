#pragma once

#include <QWidget>
#include <array>

#include "core/data/selection.h"

class QDoubleSpinBox;

namespace escm::ui {

class PanePlot;

/// A box that is dragged on a map of the world, or typed.
class RegionPicker : public QWidget {
 public:
  RegionPicker();

  /// What the files cover, which is the box until another is chosen.
  void setExtent(Interval latitude, Interval longitude);
  /// Reads or writes the selection's latitude and longitude, which are unset for the whole extent.
  void take(const Selection& selection);
  void give(Selection& selection) const;

 private:
  void showBox();
  void choose(std::optional<Interval> latitude, std::optional<Interval> longitude);

  PanePlot* map_;
  /// South, north, west, east.
  std::array<QDoubleSpinBox*, 4> edges_{};
  Interval extentLatitude_{-90, 90};
  Interval extentLongitude_{-180, 180};
  std::optional<Interval> latitude_;
  std::optional<Interval> longitude_;
};

}  // namespace escm::ui

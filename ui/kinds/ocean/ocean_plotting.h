#pragma once

#include <QComboBox>
#include <QLabel>
#include <cmath>
#include <functional>

#include "ui/model/workspace.h"
#include "ui/plot/plot_widget.h"

namespace escm::ui {

/// The least and greatest of the numbers that it has been shown, leaving out NaN.
struct ValueRange {
  double low = NAN;
  double high = NAN;

  template <typename Values>
  void include(const Values& values) {
    for (const double value : values) {
      low = std::fmin(low, value);
      high = std::fmax(high, value);
    }
  }

  /// Leaves the axis alone if there were none.
  void showOn(QCPAxis* axis) const;
};

/// "Temperature (°C)".
QString quantityLabel(const Channel& channel);

/// Ticks an axis that counts steps from 0 with their dates, and shows the whole record.
void dateAlong(QCPAxis* axis, const Dataset& dataset);

/// Shades some steps of such an axis.
void shadeSteps(PlotWidget& plot, QCPAxisRect* rect, StepRange steps, const QColor& colour);

/// On the screen, the window's legend names the classes.
Key classKeyIfExporting(const PlotWidget& plot, const Workspace& workspace);

std::vector<int> pointsOfClass(const SnapshotResult& snapshot, int label);

/// Plain, faint text for a view's row of controls. It never widens the window.
QLabel* makeCaption();

/// Replaces a box's items if they differ, and keeps the choice if it can.
void offerChoices(QComboBox& box, const QStringList& items);

/// Lets the user say whose classes a view shows.
class SideChooser : public QComboBox {
 public:
  explicit SideChooser(const std::function<void()>& changed);

  /// Lists the panes that have a result, and returns the chosen one.
  Side sideIn(const Workspace& workspace);
};

}  // namespace escm::ui

#pragma once

#include <QColor>
#include <QPalette>

namespace escm::ui {

/// The colours of everything that is drawn.
struct Theme {
  bool dark = false;
  /// Behind panels and tool bars, and behind plots and fields.
  QColor window;
  QColor background;
  QColor text;
  QColor faintText;
  QColor axis;
  QColor grid;
  QColor accent;
  /// Mistakes, and the label on simulated data.
  QColor alarm;
  QColor caution;
  /// Points with nothing to say.
  QColor muted;
  QColor land;
  QColor coast;
  /// Sea without data, and the frame behind tracks.
  QColor blank;
  /// Curves of the left and the right method.
  QColor left;
  QColor right;
};

const Theme& lightTheme();
const Theme& darkTheme();

/// For QApplication::setPalette, which is all that a change of theme takes.
QPalette paletteOf(const Theme& theme);

/// The theme that suits the application's palette.
const Theme& currentTheme();

/// The same in both themes, for any number of clusters; grey for kNoLabel. The first eight are Okabe and
/// Ito's and Tol's, for colour-blind readers.
QColor clusterColour(int label);

/// `share` of the second colour in the first.
QRgb mixed(QRgb first, QRgb second, double share);

QColor withAlpha(QColor colour, int alpha);

}  // namespace escm::ui

#include "ui/plot/theme.h"

#include <QGuiApplication>
#include <array>
#include <cmath>
#include <numbers>

namespace escm::ui {

const Theme& lightTheme() {
  static const Theme theme{.dark = false,
                           .window = 0xf2f4f7,
                           .background = 0xffffff,
                           .text = 0x1d2530,
                           .faintText = 0x5c6775,
                           .axis = 0x8d97a3,
                           .grid = 0xe6e9ee,
                           .accent = 0x1769c2,
                           .alarm = 0xd7263d,
                           .caution = 0xa35a00,
                           .muted = 0xb9c1cb,
                           .land = 0xdad5c9,
                           .coast = 0x6f6b62,
                           .blank = 0xf6f8fa,
                           .left = 0x4a3fb5,
                           .right = 0xd1602a};
  return theme;
}

const Theme& darkTheme() {
  static const Theme theme{.dark = true,
                           .window = 0x22272f,
                           .background = 0x171b21,
                           .text = 0xe4e8ee,
                           .faintText = 0x9ba6b4,
                           .axis = 0x606b79,
                           .grid = 0x2a303a,
                           .accent = 0x5aa7f5,
                           .alarm = 0xff5468,
                           .caution = 0xf2b350,
                           .muted = 0x56606d,
                           .land = 0x45443f,
                           .coast = 0x96938a,
                           .blank = 0x1d222a,
                           .left = 0xa79dff,
                           .right = 0xf59a62};
  return theme;
}

QPalette paletteOf(const Theme& theme) {
  const QColor button = theme.dark ? theme.window.lighter(135) : theme.window.lighter(103);
  QPalette palette(button, theme.window);
  for (const auto role :
       {QPalette::WindowText, QPalette::Text, QPalette::ButtonText, QPalette::ToolTipText}) {
    palette.setColor(role, theme.text);
    palette.setColor(QPalette::Disabled, role, theme.axis);
  }
  palette.setColor(QPalette::Base, theme.background);
  palette.setColor(QPalette::AlternateBase, theme.blank);
  palette.setColor(QPalette::ToolTipBase, theme.background);
  palette.setColor(QPalette::PlaceholderText, theme.faintText);
  palette.setColor(QPalette::Highlight, theme.accent);
  palette.setColor(QPalette::HighlightedText, theme.background);
  palette.setColor(QPalette::Link, theme.accent);
  palette.setColor(QPalette::Mid, mixed(theme.window.rgb(), theme.axis.rgb(), 0.45));
  return palette;
}

const Theme& currentTheme() {
  return QGuiApplication::palette().color(QPalette::Window).lightness() < 128 ? darkTheme() : lightTheme();
}

QColor clusterColour(int label) {
  constexpr std::array<QRgb, 8> kSafe{0xe69f00, 0x56b4e9, 0x009e73, 0x0060a8,
                                      0xd55e00, 0xcc79a7, 0xf0e442, 0x882255};
  if (label < 0) return QRgb{0x8d97a3};
  if (label < std::ssize(kSafe)) return kSafe[label];
  // Golden steps of hue keep neighbours apart, and the steps of lightness do so without hue.
  constexpr std::array kLightness{0.68F, 0.36F, 0.52F};
  const auto hue = static_cast<float>(std::fmod(label * std::numbers::phi + 0.78, 1));
  return QColor::fromHslF(hue, label % 2 == 0 ? 0.62F : 0.45F, kLightness[label % 3]).toRgb();
}

QRgb mixed(QRgb first, QRgb second, double share) {
  const auto part = [share](int from, int to) { return qRound(from + (to - from) * share); };
  return qRgb(part(qRed(first), qRed(second)), part(qGreen(first), qGreen(second)),
              part(qBlue(first), qBlue(second)));
}

QColor withAlpha(QColor colour, int alpha) {
  colour.setAlpha(alpha);
  return colour;
}

}  // namespace escm::ui

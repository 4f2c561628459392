#include "ui/window/style.h"

#include <QApplication>
#include <QPainter>
#include <QProxyStyle>
#include <QStyleOption>
#include <QToolTip>

#include "ui/panels/icons.h"
#include "ui/plot/theme.h"

namespace escm::ui {
namespace {

QColor ruleColour(const Theme& theme) {
  return mixed(theme.window.rgb(), theme.axis.rgb(), 0.35);
}

/// Fusion, with flat fields and buttons. A style sheet cannot do this without picture files for the arrows.
class FlatStyle : public QProxyStyle {
 public:
  FlatStyle() : QProxyStyle("Fusion") {}

  void drawPrimitive(PrimitiveElement element, const QStyleOption* option, QPainter* painter,
                     const QWidget* widget) const override {
    const auto* frame = qstyleoption_cast<const QStyleOptionFrame*>(option);
    if (element == PE_PanelButtonCommand) {
      const auto* button = qstyleoption_cast<const QStyleOptionButton*>(option);
      const bool main = button && button->features.testFlag(QStyleOptionButton::DefaultButton);
      drawField(*option, *painter, true, main);
    } else if (element == PE_PanelLineEdit && frame && frame->lineWidth > 0) {
      drawField(*option, *painter, false);
    } else if (element == PE_IndicatorCheckBox || element == PE_IndicatorItemViewItemCheck) {
      QStyleOption box = *option;
      box.state |= State_MouseOver;  // So small a field needs the stronger edge.
      drawField(box, *painter, false, option->state.testFlag(State_On));
      if (option->state.testFlag(State_On)) iconOf(Glyph::Tick).paint(painter, option->rect);
    } else {
      QProxyStyle::drawPrimitive(element, option, painter, widget);
    }
  }

  void drawComplexControl(ComplexControl control, const QStyleOptionComplex* option, QPainter* painter,
                          const QWidget* widget) const override {
    if (control != CC_ComboBox) {
      QProxyStyle::drawComplexControl(control, option, painter, widget);
      return;
    }
    drawField(*option, *painter, false);
    iconOf(Glyph::Unfolded)
        .paint(painter, QRect(option->rect.right() - 17, option->rect.center().y() - 5, 12, 12),
               Qt::AlignCenter, option->state & State_Enabled ? QIcon::Normal : QIcon::Disabled);
  }

  QSize sizeFromContents(ContentsType type, const QStyleOption* option, const QSize& size,
                         const QWidget* widget) const override {
    const QSize roomier = type == CT_ItemViewItem ? QSize(0, 5)
                          : type == CT_PushButton ? QSize(10, 2)
                                                  : QSize(0, 0);
    return QProxyStyle::sizeFromContents(type, option, size, widget) + roomier;
  }

  int styleHint(StyleHint hint, const QStyleOption* option, const QWidget* widget,
                QStyleHintReturn* result) const override {
    if (hint == SH_DialogButtonBox_ButtonsHaveIcons || hint == SH_ComboBox_Popup ||
        hint == SH_EtchDisabledText) {
      return 0;
    }
    if (hint == SH_Slider_AbsoluteSetButtons) return Qt::LeftButton;
    return QProxyStyle::styleHint(hint, option, widget, result);
  }

 private:
  static void drawField(const QStyleOption& option, QPainter& painter, bool pressable, bool main = false) {
    const Theme& theme = currentTheme();
    const bool enabled = option.state.testFlag(State_Enabled);
    const bool down = pressable && option.state.testAnyFlags(State_Sunken | State_On);
    QColor edge = ruleColour(theme);
    if (enabled && option.state.testFlag(State_MouseOver)) edge = theme.axis;
    if (enabled && (main || option.state.testFlag(State_HasFocus))) edge = theme.accent;
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(edge);
    painter.setBrush(!enabled ? theme.window : down ? theme.grid : theme.background);
    painter.drawRoundedRect(QRectF(option.rect).adjusted(0.5, 0.5, -0.5, -0.5), 4, 4);
    painter.restore();
  }
};

constexpr const char* kStyleSheet = R"(
  QMenuBar { background: transparent; }
  QMenuBar::item { padding: 5px 8px; border-radius: 4px; }
  QMenuBar::item:selected { background: @hover; }
  QToolTip { color: @text; background: @base; border: 1px solid @rule; padding: 4px; }
  QSplitter::handle { background: @rule; }
  QStatusBar { border-top: 1px solid @rule; }
  QStatusBar::item { border: none; }
  QScrollBar { background: transparent; }
  QScrollBar:vertical { width: 9px; }
  QScrollBar:horizontal { height: 9px; }
  QScrollBar::handle { background: @muted; border-radius: 2px; margin: 2px; min-width: 5px; min-height: 5px; }
  QScrollBar::handle:vertical { min-height: 24px; }
  QScrollBar::handle:horizontal { min-width: 24px; }
  QScrollBar::add-line, QScrollBar::sub-line { width: 0; height: 0; }
  QScrollBar::add-page, QScrollBar::sub-page { background: none; }
  QProgressBar { background: @rule; border: none; border-radius: 3px; max-height: 6px; }
  QProgressBar::chunk { background: @accent; border-radius: 3px; }
  QHeaderView::section { background: @base; color: @faint; border: none; border-bottom: 1px solid @rule; padding: 3px 6px; }
  QTabBar::tab { color: @faint; padding: 6px 11px 5px; border: none; border-bottom: 2px solid transparent; }
  QTabBar::tab:hover { color: @text; }
  QTabBar::tab:selected { color: @text; border-bottom-color: @accent; }
  QTabBar QToolButton { background: @window; }

  QToolButton { border: 1px solid transparent; border-radius: 4px; padding: 3px; }
  QToolButton:hover { background: @hover; }
  QToolButton:checked, QToolButton:pressed { background: @tint; }
  QToolButton:focus { border-color: @accent; }
  QToolButton::menu-indicator { image: none; }
  QToolButton[role=section] { font-weight: bold; padding: 6px 6px 4px; border-radius: 0; border-top-color: @rule; background: none; }
  QToolButton[role=detail] { color: @faint; padding: 1px 0; background: none; }
  QToolButton[role=method] { font-weight: bold; }
  QPushButton[role=card] { background: @base; border: 1px solid @rule; border-radius: 8px; }
  QPushButton[role=card]:hover, QPushButton[role=card]:focus { border-color: @accent; }
  QPushButton[role=link] { color: @accent; border: none; padding: 3px 0; text-align: left; }
  QPushButton[role=link]:hover, QPushButton[role=link]:focus { text-decoration: underline; }

  [role=topBar], [role=tabBar] { border: none; border-bottom: 1px solid @rule; }
  [role=timeBar] { border-top: 1px solid @rule; }
  [role=sheet] { background: @base; }
  [role=divider] { background: @rule; }
  [role=drop] { border: 2px dashed @muted; border-radius: 8px; }
  [role=dropping] { border: 2px dashed @accent; border-radius: 8px; background: @tint; }
  [role=errorBar] { background: @alarmTint; border: none; border-bottom: 1px solid @alarm; }
  [role=warningBar] { background: @cautionTint; border: none; border-bottom: 1px solid @caution; }
  QLabel[role=title] { font-size: 26px; font-weight: bold; }
  QLabel[role=heading] { font-size: 15px; font-weight: bold; }
  QLabel[role=strong] { font-weight: bold; }
  QLabel[role=faint] { color: @faint; }
  QLabel[role=small] { color: @faint; font-size: 11px; }
  QLabel[role=error] { color: @alarm; }
  QLabel[role=badge] { color: @caution; background: @cautionTint; border-radius: 4px; padding: 2px 5px; }
)";

QString styleSheetOf(const Theme& theme) {
  const auto tint = [&](const QColor& colour, double share) {
    return QColor(mixed(theme.window.rgb(), colour.rgb(), share));
  };
  // Longer names come before those that start them.
  const std::initializer_list<std::pair<const char*, QColor>> colours{
      {"@alarmTint", tint(theme.alarm, 0.12)},
      {"@cautionTint", tint(theme.caution, 0.14)},
      {"@alarm", theme.alarm},
      {"@caution", theme.caution},
      {"@accent", theme.accent},
      {"@tint", tint(theme.accent, 0.2)},
      {"@hover", tint(theme.axis, 0.22)},
      {"@rule", ruleColour(theme)},
      {"@base", theme.background},
      {"@window", theme.window},
      {"@text", theme.text},
      {"@faint", theme.faintText},
      {"@muted", theme.muted}};
  QString sheet = kStyleSheet;
  for (const auto& [name, colour] : colours) sheet.replace(name, colour.name());
  return sheet;
}

}  // namespace

void applyStyle(bool dark) {
  const Theme& theme = dark ? darkTheme() : lightTheme();
  if (qApp->styleSheet().isEmpty()) QApplication::setStyle(new FlatStyle);
  QApplication::setPalette(paletteOf(theme));
  QToolTip::setPalette(paletteOf(theme));
  qApp->setStyleSheet(styleSheetOf(theme));
}

}  // namespace escm::ui

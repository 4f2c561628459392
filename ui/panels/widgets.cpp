#include "ui/panels/widgets.h"

#include <QHelpEvent>
#include <QPainter>
#include <QStyle>
#include <QToolTip>
#include <cmath>

#include "ui/panels/icons.h"

namespace escm::ui {

QString toQt(std::string_view text) {
  return QString::fromUtf8(text.data(), std::ssize(text));
}

QString plainTip(const QString& text) {
  return "<qt>" + text.toHtmlEscaped().replace('\n', "<br>") + "</qt>";
}

QString plainCaption(QString text) {
  return text.replace('&', "&&");
}

QString sideName(Side side) {
  return side == Side::Left ? "Left" : "Right";
}

QString percentText(double share) {
  return QString::number(std::round(1000 * share + 1e-9) / 10, 'f', 1) + " %";
}

void setRole(QWidget* widget, const char* role) {
  if (widget->property("role") == role) return;
  widget->setProperty("role", role);
  if (!widget->testAttribute(Qt::WA_WState_Polished)) return;
  widget->style()->unpolish(widget);
  widget->style()->polish(widget);
}

QLabel* paragraph(const QString& text, const char* role) {
  auto* label = new QLabel;
  label->setTextFormat(Qt::PlainText);
  label->setText(text);
  label->setWordWrap(true);
  // A long path must not widen the window.
  label->setMinimumWidth(1);
  setRole(label, role);
  return label;
}

ElidedLabel::ElidedLabel(const char* role) {
  setTextFormat(Qt::PlainText);
  setRole(this, role);
}

QSize ElidedLabel::minimumSizeHint() const {
  return {0, QLabel::minimumSizeHint().height()};
}

bool ElidedLabel::event(QEvent* event) {
  if (event->type() == QEvent::ToolTip && toolTip().isEmpty() && sizeHint().width() > width()) {
    QToolTip::showText(static_cast<QHelpEvent*>(event)->globalPos(), plainTip(text()), this);
    return true;
  }
  return QLabel::event(event);
}

void ElidedLabel::paintEvent(QPaintEvent* /*event*/) {
  const QRect room = contentsRect();
  QPainter(this).drawText(room, static_cast<int>(alignment()) | Qt::TextSingleLine,
                          fontMetrics().elidedText(text(), Qt::ElideRight, room.width() + 1));
}

QToolButton* toolButton(QAction* action, Qt::ToolButtonStyle style) {
  auto* button = new QToolButton;
  button->setDefaultAction(action);
  button->setToolButtonStyle(style);
  button->setFocusPolicy(Qt::TabFocus);
  return button;
}

Fold::Fold(const QString& title, Rank rank) : heading_(new QToolButton) {
  const bool section = rank == Rank::Section;
  auto* content = new QWidget;
  body_ = boxLayout<QVBoxLayout>(content, section ? QMargins(12, 0, 12, 8) : QMargins(0, 3, 0, 2), 4);
  auto* layout = boxLayout<QVBoxLayout>(this);
  layout->addWidget(heading_);
  layout->addWidget(content);

  setTitle(title);
  setRole(heading_, section ? "section" : "detail");
  heading_->setCheckable(true);
  heading_->setIconSize({12, 12});
  heading_->setFocusPolicy(Qt::TabFocus);
  heading_->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
  heading_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
  const auto follow = [this, content](bool open) {
    heading_->setIcon(iconOf(open ? Glyph::Unfolded : Glyph::Folded));
    content->setVisible(open);
  };
  connect(heading_, &QToolButton::toggled, this, follow);
  setOpen(section);
  follow(section);
}

}  // namespace escm::ui

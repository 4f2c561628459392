#pragma once

#include <QBoxLayout>
#include <QLabel>
#include <QToolButton>
#include <string_view>

#include "ui/model/workspace.h"

namespace escm::ui {

QString toQt(std::string_view text);

/// For a tooltip that shows the text as it is, wrapped.
QString plainTip(const QString& text);

/// For a menu or a button, where & would mark a shortcut.
QString plainCaption(QString text);

/// "Left" or "Right".
QString sideName(Side side);

/// "3.9 %" for a share from 0 to 1.
QString percentText(double share);

/// Sets the class of a widget in the style sheet: "faint", "heading", "error", ...
void setRole(QWidget* widget, const char* role);

/// A wrapping label that never reads its text as markup.
QLabel* paragraph(const QString& text = {}, const char* role = "");

/// One line of plain text that gives way when room is short, and then shows itself as a tooltip.
class ElidedLabel : public QLabel {
 public:
  explicit ElidedLabel(const char* role = "");

  QSize minimumSizeHint() const override;

 protected:
  bool event(QEvent* event) override;
  void paintEvent(QPaintEvent* event) override;
};

QToolButton* toolButton(QAction* action, Qt::ToolButtonStyle style = Qt::ToolButtonIconOnly);

template <typename Layout>
Layout* boxLayout(QWidget* owner, QMargins margins = {}, int spacing = 0) {
  auto* layout = new Layout(owner);
  layout->setContentsMargins(margins);
  layout->setSpacing(spacing);
  return layout;
}

/// A heading that folds away what is under it.
class Fold : public QWidget {
 public:
  enum class Rank { Section, Detail };

  Fold(const QString& title, Rank rank);

  void setTitle(const QString& title) { heading_->setText(plainCaption(title)); }
  void setOpen(bool open) { heading_->setChecked(open); }
  void add(QWidget* widget) { body_->addWidget(widget); }

 private:
  QToolButton* heading_;
  QVBoxLayout* body_;
};

}  // namespace escm::ui

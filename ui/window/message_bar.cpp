#include "ui/window/message_bar.h"

#include <QAction>
#include <utility>

#include "ui/panels/icons.h"
#include "ui/panels/widgets.h"

namespace escm {

MessageBar::MessageBar() : text_(paragraph()), button_(new QPushButton) {
  text_->setObjectName("message");
  text_->setTextInteractionFlags(Qt::TextSelectableByMouse);
  button_->setObjectName("remedy");
  auto* dismiss = new QAction(iconOf(Glyph::Close), "Dismiss", this);
  connect(dismiss, &QAction::triggered, this, &QWidget::hide);
  connect(button_, &QPushButton::clicked, this, [this] { std::function(remedy_.act)(); });
  auto* layout = boxLayout<QHBoxLayout>(this, {12, 6, 6, 6}, 8);
  layout->addWidget(text_, 1);
  layout->addWidget(button_);
  layout->addWidget(toolButton(dismiss));
  hide();
}

void MessageBar::tell(const Notice& notice, Remedy remedy) {
  constexpr qsizetype kLongest = 900;
  const QString text = toQt(notice.text);
  remedy_ = std::move(remedy);
  text_->setText(text.size() > kLongest ? text.left(kLongest) + "…" : text);
  button_->setText(remedy_.caption);
  button_->setVisible(remedy_.act != nullptr);
  setRole(this, notice.kind == Notice::Kind::Error ? "errorBar" : "warningBar");
  show();
}

}  // namespace escm

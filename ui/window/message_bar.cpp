#include "ui/window/message_bar.h"

#include <QAction>
#include <utility>

#include "ui/panels/icons.h"
#include "ui/panels/widgets.h"

namespace escm::ui {

MessageBar::MessageBar(const char* textName, const char* buttonName) : text_(paragraph()) {
  text_->setObjectName(textName);
  text_->setTextInteractionFlags(Qt::TextSelectableByMouse);
  buttons_.front()->setObjectName(buttonName);
  auto* dismiss = new QAction(iconOf(Glyph::Close), "Dismiss", this);
  connect(dismiss, &QAction::triggered, this, &QWidget::hide);
  auto* layout = boxLayout<QHBoxLayout>(this, {12, 6, 6, 6}, 8);
  layout->addWidget(text_, 1);
  for (std::size_t index = 0; index < buttons_.size(); ++index) {
    connect(buttons_[index], &QPushButton::clicked, this,
            [this, index] { std::function(remedies_[index].act)(); });
    layout->addWidget(buttons_[index]);
  }
  layout->addWidget(toolButton(dismiss));
  hide();
}

void MessageBar::tell(const Notice& notice, Remedy remedy, Remedy other) {
  constexpr qsizetype kLongest = 900;
  const QString text = toQt(notice.text);
  remedies_ = {std::move(remedy), std::move(other)};
  text_->setText(text.size() > kLongest ? text.left(kLongest) + "…" : text);
  for (std::size_t index = 0; index < buttons_.size(); ++index) {
    buttons_[index]->setText(remedies_[index].caption);
    buttons_[index]->setVisible(remedies_[index].act != nullptr);
  }
  setRole(this, notice.kind == Notice::Kind::Error ? "errorBar" : "warningBar");
  show();
}

}  // namespace escm::ui

#pragma once

#include <QFrame>
#include <QLabel>
#include <QPushButton>
#include <functional>

#include "ui/model/session.h"

namespace escm {

/// What the user can do about a notice.
struct Remedy {
  QString caption{};
  std::function<void()> act{};
};

/// A strip across the window for errors and warnings. It blocks nothing, and stays until it is dismissed or
/// other work starts.
class MessageBar : public QFrame {
 public:
  MessageBar();

  void tell(const Notice& notice, Remedy remedy);

 private:
  QLabel* text_;
  QPushButton* button_;
  Remedy remedy_;
};

}  // namespace escm

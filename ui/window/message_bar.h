#pragma once

#include <QFrame>
#include <QLabel>
#include <QPushButton>
#include <array>
#include <functional>

#include "ui/model/session.h"

namespace escm::ui {

/// What the user can do about a notice.
struct Remedy {
  QString caption{};
  std::function<void()> act{};
};

/// A strip across the window for errors and warnings. It blocks nothing, and stays until it is dismissed or
/// other work starts.
class MessageBar : public QFrame {
 public:
  /// The names are for finding its text and its first button.
  MessageBar(const char* textName, const char* buttonName);

  /// `other` is a second thing that the user can do.
  void tell(const Notice& notice, Remedy remedy, Remedy other = {});

 private:
  QLabel* text_;
  std::array<QPushButton*, 2> buttons_{new QPushButton, new QPushButton};
  std::array<Remedy, 2> remedies_;
};

}  // namespace escm::ui

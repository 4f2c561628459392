#pragma once

#include <QString>
#include <vector>

#include "ui/model/session.h"

namespace escm::ui {

/// Data, with the part of it that was read, or a workspace file.
struct Recent {
  Request request;

  /// "cars1  —  ~/data/hopkins155".
  QString title() const;
};

/// Newest first; kept in the user's settings.
std::vector<Recent> recentWork();

void rememberRecent(const std::vector<std::string>& inputs, const Selection& selection = {});

}  // namespace escm::ui

#pragma once

#include <QWidget>
#include <functional>
#include <string>

#include "ui/model/workspace.h"

namespace escm::ui {

/// A scene to open, with LSTM-ESCM on the left. Beside it goes CESM, or LSTM-ESCM with its memory off.
struct TourStage {
  std::string_view input = "demo:motion";
  bool withoutMemory = false;

  bool operator==(const TourStage&) const = default;
};

/// The guided tour of the motion demo. Each step turns the workspace to the view that it explains, and calls
/// `setStage` if it needs another.
QWidget* makeTour(Workspace& workspace, std::function<void(TourStage)> setStage,
                  std::function<void()> finished);

/// Controls on the generated scene that `current` holds. `changed` gets the input that names the new scene.
QWidget* makeSceneControls(const Dataset& current, std::function<void(std::string input)> changed);

}  // namespace escm::ui

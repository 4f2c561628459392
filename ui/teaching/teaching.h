#pragma once

#include <QWidget>
#include <functional>
#include <string>

#include "ui/model/workspace.h"

namespace escm::ui {

/// The guided tour of the motion demo. Each step turns the workspace to the view that it explains.
QWidget* makeTour(Workspace& workspace, std::function<void()> finished);

/// Controls on the generated scene that `current` holds. `changed` gets the input that names the new scene.
QWidget* makeSceneControls(const Dataset& current, std::function<void(std::string input)> changed);

}  // namespace escm::ui

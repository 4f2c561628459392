#pragma once

#include "ui/scene/scenes.h"

namespace escm::ui {

SceneMaker makeGlobeScene();

}  // namespace escm::ui

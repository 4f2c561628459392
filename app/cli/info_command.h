#pragma once

#include "app/program/program.h"

namespace escm::app {

Command infoCommand();

}  // namespace escm::app

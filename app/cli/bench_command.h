#pragma once

#include "app/program/program.h"

namespace escm::app {

Command benchCommand();

}  // namespace escm::app

#pragma once

#include "app/program/program.h"

namespace escm::app {

Command trainCommand();

}  // namespace escm::app

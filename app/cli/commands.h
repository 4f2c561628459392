#pragma once

#include "app/program/program.h"

namespace escm::app {

Command runCommand();
Command benchCommand();
Command infoCommand();
Command trainCommand();

}  // namespace escm::app

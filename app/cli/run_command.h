#pragma once

#include "app/program/program.h"

namespace escm::app {

Command runCommand();

}  // namespace escm::app

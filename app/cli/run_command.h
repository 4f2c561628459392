#pragma once

#include "app/program/program.h"

namespace escm {

Command runCommand();

}  // namespace escm

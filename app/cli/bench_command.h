#pragma once

#include "app/program/program.h"

namespace escm {

Command benchCommand();

}  // namespace escm

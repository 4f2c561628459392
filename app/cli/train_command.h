#pragma once

#include "app/program/program.h"

namespace escm {

Command trainCommand();

}  // namespace escm

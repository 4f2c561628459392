#pragma once

#include "app/program/program.h"

namespace escm {

Command infoCommand();

}  // namespace escm

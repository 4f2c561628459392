#pragma once

#include "core/methods/method.h"

namespace escm::core {

/// LSTM-ESCM with the link network.
Solution solveWithLinks(const Task& task);

}  // namespace escm::core

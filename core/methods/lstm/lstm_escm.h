#pragma once

#include "core/methods/method.h"

namespace escm::core {

/// Architecture 2: one network for many sequences.
std::shared_ptr<const Model> trainOnMany(std::span<const Problem> problems, const Recipe& recipe,
                                         const Monitor& monitor);

}  // namespace escm::core

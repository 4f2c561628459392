#pragma once

#include "core/methods/method.h"

namespace escm::core {

/// LSTM-ESCM as published: one LSTM reads whole snapshots, and a linear head writes the coefficients.
Solution solveWithHead(const Task& task);

/// Architecture 2: one such network for many sequences.
std::shared_ptr<const Model> trainOnMany(std::span<const Problem> problems, const Recipe& recipe,
                                         const Monitor& monitor);

}  // namespace escm::core

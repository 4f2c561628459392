#pragma once

#include "core/methods/method.h"

namespace escm {

/// LSTM-ESCM (Xu, Long and Gao 2019): a recurrent network reads the snapshots and writes the coefficients
/// with which the points of each express one another.
Solution solveLstmEscm(const Task& task);

/// Architecture 2: one network for many sequences. Fills in the options' defaults.
std::shared_ptr<const Model> trainOnMany(std::span<const Problem> problems, Options& options,
                                         const Monitor& monitor);

}  // namespace escm

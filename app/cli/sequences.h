#pragma once

#include "core/data/monitor.h"

namespace escm::app {

/// Loads each input as a data set of its own; a folder that is a collection stands for all its sequences.
/// Grid files together make one data set, as they do for `escm run`.
std::vector<Dataset> loadSequences(const std::vector<std::string>& inputs, const Options& options,
                                   const Monitor& monitor);

}  // namespace escm::app

#pragma once

#include <string>
#include <vector>

#include "core/data/dataset.h"
#include "core/data/options.h"

namespace escm::io {

/// The word as a POSIX shell must be given it.
std::string shellWord(std::string_view word);

/// The `escm run` line for these inputs and the options that differ from their defaults.
std::string runCommandLine(const std::vector<std::string>& inputs, const Options& options);

/// The line that gives a result on this data again. For a video it starts with `escm-track`.
std::string runCommandLine(const Dataset& dataset, const Options& options);

}  // namespace escm::io

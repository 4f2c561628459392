#pragma once

#include <string>
#include <vector>

#include "core/data/options.h"

namespace escm {

/// The word as a POSIX shell must be given it.
std::string shellWord(std::string_view word);

/// The `escm run` line that gives the same result.
std::string runCommandLine(const std::vector<std::string>& inputs, const Options& options);

}  // namespace escm

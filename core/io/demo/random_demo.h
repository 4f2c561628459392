#pragma once

#include "core/io/load.h"

namespace escm::io {

/// demo:random?seed=7 is one of the simulated scenes that the built-in network learns from.
Reader randomDemoReader();

/// The scenes of demo:random?seed=1:100, as inputs. Empty for any other input.
std::vector<std::filesystem::path> randomScenesIn(std::string_view input);

}  // namespace escm::io

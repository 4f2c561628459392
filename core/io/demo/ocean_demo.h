#pragma once

#include "core/io/load.h"

namespace escm {

inline constexpr std::string_view kOceanDemo = "demo:ocean";

/// The paper's box: the observed Levitus mean, with simulated months in which it drifts south.
Reader oceanDemoReader();

}  // namespace escm

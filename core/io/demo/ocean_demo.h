#pragma once

#include "core/io/load.h"

namespace escm::io {

struct Catalogue;

inline constexpr std::string_view kOceanDemo = "demo:ocean";

/// The paper's box: the observed Levitus mean, with simulated months in which it drifts south.
Reader oceanDemoReader();

/// The demo as if it were files, so that it is cut and described like them.
Catalogue oceanDemoCatalogue();

}  // namespace escm::io

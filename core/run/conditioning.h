#pragma once

#include <span>

#include "core/data/monitor.h"
#include "core/features/problem.h"

namespace escm {

/// Turns a data set into what methods see, by the recipe for its kind and the preset. The options come from
/// planRun; `structure` is filled in if it was left to choose. Nothing that snapshot t may not know (see
/// snapshotsKnownAtStart) shapes it.
Problem condition(const Dataset& dataset, std::span<const StepRange> ranges, Options& options,
                  const Monitor& monitor);

}  // namespace escm

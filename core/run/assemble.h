#pragma once

#include "core/methods/method.h"

namespace escm::core {

/// Turns a method's answer into a result: back in the data set's order of points, with labels matched
/// through time, numbered in a fixed way, and scored.
Result assemble(const Dataset& dataset, std::span<const StepRange> steps, const Recipe& recipe,
                const Problem& problem, Solution solution);

}  // namespace escm::core

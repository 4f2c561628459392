#pragma once

#include "core/methods/method.h"
#include "core/run/plan.h"

namespace escm {

/// Turns a method's answer into a result: back in the data set's order of points, with labels matched
/// through time, numbered in a fixed way, and scored. `plan` holds the options as used.
Result assemble(const Dataset& dataset, const Plan& plan, const Problem& problem, Solution solution);

}  // namespace escm

#pragma once

#include <vector>

#include "core/data/result.h"

namespace escm {

std::vector<StepRange> snapshotStepsOf(const Result& result);

/// The true labels in the shape of a result, so that every view can show them. The data must have labels.
Result truthResult(const Dataset& dataset, const std::vector<StepRange>& snapshots);

}  // namespace escm

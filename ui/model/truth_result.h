#pragma once

#include <vector>

#include "core/data/result.h"

namespace escm::ui {

std::vector<StepRange> snapshotStepsOf(const Result& result);

/// The true labels in the shape of a result, so that every view can show them. The data must have labels.
Result truthResult(const Dataset& dataset, const std::vector<StepRange>& snapshots);

/// The clusters that share at most half of their points, or of the class's, with the true class of their
/// number.
std::vector<int> clustersUnlikeTruth(const Dataset& dataset, const Result& result);

}  // namespace escm::ui

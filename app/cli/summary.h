#pragma once

#include <string>

#include "core/data/result.h"

namespace escm::app {

/// A line: "cars1: 307 tracks, 20 frames, 2 true classes".
std::string datasetSummary(const Dataset& dataset);

/// The method's score and time, then a table of its snapshots.
std::string resultSummary(const Dataset& dataset, const Result& result);

}  // namespace escm::app

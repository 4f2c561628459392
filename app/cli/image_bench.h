#pragma once

#include <string>

#include "core/data/monitor.h"

namespace escm::app {

/// Accuracy and NMI on labelled images, as a table or as JSON: the mean and deviation over seeds that count
/// up from that of the options. The rows are the six of the ISASP poster and raw pixels with the preset's
/// post-processing, or one row if the options name a method. Throws Error if the images have no labels.
std::string imageBench(const Dataset& images, const Options& options, int seeds, bool json,
                       const Monitor& monitor);

}  // namespace escm::app

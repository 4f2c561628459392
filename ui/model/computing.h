#pragma once

#include <string>
#include <vector>

#include "core/data/monitor.h"

namespace escm {

/// loadDataset, with videos and folders of frames.
Dataset readInputs(const std::vector<std::string>& inputs, const Selection& selection,
                   const Monitor& monitor);

/// run, with the saved network that the options may name.
Result compute(const Dataset& dataset, const Options& options, const Monitor& monitor,
               bool keepModel = false);

}  // namespace escm

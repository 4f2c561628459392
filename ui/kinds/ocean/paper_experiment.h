#pragma once

#include <optional>

#include "core/data/options.h"
#include "core/io/grid/grid_summary.h"

namespace escm::ui {

/// The options with the data of the paper's section IV-E: temperature and salinity at 1000 dbar south of
/// Africa, in two-year windows from 2004 to 2015, for four classes. Empty if the files do not hold that.
std::optional<Options> paperExperiment(const io::GridSummary& summary, Options options);

}  // namespace escm::ui

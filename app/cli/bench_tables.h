#pragma once

#include "app/cli/bench_report.h"

namespace escm::app {

struct BenchTable {
  std::string title;
  std::vector<BenchRow> rows;
};

/// The rows of the paper's Tables II and III, and of the further cases, under one preset.
std::vector<BenchTable> benchTables(const Options& options);

/// The options, and then the same under the paper's preset if they are not.
std::vector<Options> presetsToBench(Options options);

/// Section IV-D's mean error in percent, if these options are the paper's.
std::optional<double> publishedOneNetwork(const Options& options);

/// The poster's table for images, or the one method that the options name.
std::vector<BenchRow> imageBenchRows(const Options& options);

}  // namespace escm::app

#pragma once

#include "app/cli/bench_report.h"

namespace escm {

struct BenchTable {
  std::string title;
  std::vector<BenchRow> rows;
};

/// The rows of the paper's Tables II and III, and of the further cases, under one preset.
std::vector<BenchTable> benchTables(const Options& options);

/// The paper's figure for section IV-D.
inline constexpr double kPublishedOneNetwork = 32.86;

}  // namespace escm

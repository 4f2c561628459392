#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/run/experiments.h"

namespace escm::app {

/// One line of a benchmark.
struct BenchRow {
  std::string title;
  core::Experiment experiment;
  /// The paper's mean error for this case, in percent.
  std::optional<double> published{};
  /// For each seed, each sequence's score.
  std::vector<std::vector<core::SequenceScore>> scores{};
  double seconds = 0;
};

/// The heading of the lines that benchLine gives; `motions` are the numbers of motions that occur.
std::string benchHeading(const std::string& title, std::span<const int> motions);
std::string benchLine(const BenchRow& row, std::span<const int> motions);

/// A line for each sequence.
std::string sequenceLines(const BenchRow& row);

/// One object if there is one row, else {"rows": [...]}.
std::string benchJson(std::span<const BenchRow> rows, std::span<const int> motions);

}  // namespace escm::app

#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/data/option_table.h"
#include "core/data/result.h"

namespace escm {

/// How good one run is, with or without true labels. Shares run from 0 to 1.
struct Quality {
  std::optional<Score> score{};
  /// Of each feature's variance within a snapshot, the share between clusters. Only where near points belong
  /// together, so not for tracks or images.
  std::optional<double> varianceExplained{};
  double confidence = 0;
  /// Of the points in two consecutive snapshots, those that change cluster.
  std::optional<double> changed{};
};

Quality qualityOf(const Dataset& dataset, const Result& result);

/// The options worth sweeping for this data and method.
std::vector<const OptionSpec*> sweptOptions(const Dataset& dataset, std::string_view method);

/// A first range to try, as "2, 3, 4", around what a run used.
std::string suggestedValues(const OptionSpec& option, const Dataset& dataset, const Options& used);

}  // namespace escm

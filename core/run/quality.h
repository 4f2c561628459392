#pragma once

#include <optional>

#include "core/data/result.h"

namespace escm::core {

/// How good one run is, with or without true labels. Shares run from 0 to 1.
struct Quality {
  std::optional<Score> score{};
  /// Of each feature's variance within a snapshot, the share between clusters. Only where near points belong
  /// together, so not for tracks or images.
  std::optional<double> varianceExplained{};
  double confidence = 0;
  /// Of the points in two consecutive snapshots, those that change cluster.
  std::optional<double> changed{};
  /// As in Result.
  std::optional<double> explainsNext{};
};

Quality qualityOf(const Dataset& dataset, const Result& result);

}  // namespace escm::core

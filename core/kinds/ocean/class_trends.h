#pragma once

#include <string>
#include <vector>

#include "core/cluster/trend.h"
#include "core/data/result.h"

namespace escm::core {

struct TrendingMeasure {
  std::string name;
  std::string unit;
  /// Snapshots x classes; NaN where a class has none.
  Eigen::ArrayXXd values;
  /// By class.
  std::vector<Trend> trends{};
};

struct ClassTrends {
  /// The unit of time: "decade", or "window" for a record without dates.
  std::string per;
  /// Of each snapshot's middle.
  Eigen::ArrayXd times;
  std::vector<TrendingMeasure> measures{};
};

/// Each class's area, volume, mean properties, and the mean latitudes at which it meets other classes to its
/// north and to its south. The data must be a grid.
ClassTrends classTrends(const Dataset& dataset, const Result& result);

/// Why such trends may mislead; empty if there is no reason.
std::string cautionOnTrends(const Dataset& dataset, const Result& result);

}  // namespace escm::core

#pragma once

#include <cmath>

#include "core/base/matrix.h"

namespace escm::core {

/// A straight line through a series. What too few values cannot tell is NaN.
struct Trend {
  int count = 0;
  /// The line passes through these.
  double meanTime = NAN;
  double mean = NAN;
  double slope = NAN;
  /// Half of the slope's 95 % interval.
  double margin = NAN;

  bool significant() const { return std::abs(slope) > margin; }
};

/// The least-squares slope of evenly spaced values, less any that are NaN, with an interval that allows for
/// AR(1) noise.
///
/// A short series says little of its own autocorrelation, and plugging in one estimate finds far too many
/// trends. So the slope's t distribution is averaged over all autocorrelations, each by its restricted
/// likelihood.
Trend trendOf(const Eigen::ArrayXd& allTimes, const Eigen::ArrayXd& allValues);

/// The chance that Student's t with whole degrees of freedom lies within ±t.
double studentWithin(double t, int degrees);

}  // namespace escm::core

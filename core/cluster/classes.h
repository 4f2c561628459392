#pragma once

#include <span>

#include "core/cluster/partition.h"
#include "core/data/classes.h"

// Classes that are defined once, and then applied to any points.
namespace escm::core {

/// Smaller odds would make subnormal numbers, which are slow.
inline constexpr float kLeastLogOdds = -40;

/// Points as columns, and how much each counts.
struct WeightedPoints {
  Matrix points;
  Vector weights;
};

/// At most `count` points, evenly spaced by weight, so that each of them counts the same.
WeightedPoints evenSample(const WeightedPoints& all, int count);

/// Weighted k-means. Many starts compete on a sample, and the best is finished on all points.
Classes fitCentres(const WeightedPoints& data, int count, int seed, const Monitor& monitor);

/// Each point's class, by the nearest centre or the greatest probability. Confidence is the margin to the
/// next centre, or a mixture's robustness (p - 1/K) K / (K - 1); it fades for a point beyond its class's
/// reach.
Partition classify(const Classes& classes, const Matrix& points);

/// Sets the reach from the points that the classes were fitted to, and gives their labels.
Labels measureReach(Classes& classes, const Matrix& points);

/// Class i becomes numbers[i].
void renumber(Classes& classes, std::span<const int> numbers);

}  // namespace escm::core

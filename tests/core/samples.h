#pragma once

#include "core/data/result.h"

// Small simulated data sets with known answers.
namespace escm::test {

/// Round groups that drift, in a table. Point i belongs to group i modulo `groups`.
Dataset driftingBlobs(int groups, int pointsEach, int features, int steps, int seed);

/// Groups that lie in slowly turning subspaces through the origin.
Dataset turningSubspaces(int groups, int pointsEach, int features, int steps, int seed);

/// The same tracks, each hidden before or after a random frame with this probability.
Dataset withGaps(Dataset tracks, float probability, int seed);

std::vector<Labels> labelsOf(const Result& result);

/// From flags without their dashes: optionsOf({{"method", "cesm"}}).
Options optionsOf(std::initializer_list<std::pair<std::string_view, std::string_view>> flags);

/// The message of the Error that a call throws; empty if it throws none.
std::string errorOf(const std::function<void()>& call);

}  // namespace escm::test

#pragma once

#include "core/cluster/classes.h"

namespace escm::core {

/// How many leading components a mixture is fitted to, as in the profile classification model: enough
/// for 99.9 % of these falling variances, and at most 15.
int componentsToKeep(const Eigen::VectorXd& variances);
inline constexpr int kMostComponents = 15;

/// A Gaussian mixture with full covariances, by weighted expectation-maximisation (Dempster, Laird and Rubin
/// 1977). Several starts compete on a sample, and the best is finished on all points, which should be
/// centred.
Classes fitMixture(const WeightedPoints& data, int count, int seed, const Monitor& monitor);

/// The Bayesian information criterion of a mixture on independent points; less is better.
double informationCriterion(const Classes& mixture, const WeightedPoints& data);

}  // namespace escm::core

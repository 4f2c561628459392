#pragma once

#include <vector>

#include "core/kinds/ocean/described_water.h"

namespace escm::core {

/// How well one number of classes suits the water.
struct CountJudgement {
  int classes = 0;
  /// The share of the described variance that lies between k-means' classes.
  double explained = 0;
  /// The share of the water that keeps its class when k-means is fitted to other thinned cells, at the mean.
  double stability = 0;
  /// Of a Gaussian mixture on the thinned cells: the mean over the thinnings, and its deviation.
  double bic = 0;
  double bicDeviation = 0;
};

struct ClassCounts {
  /// From 2 classes up; empty if there are too few cells.
  std::vector<CountJudgement> judgements;
  /// Cells this many rows and columns apart are taken as independent.
  int thinning = 1;
  /// For centres: the steadiest number at the bend of the variance explained. For a mixture: the fewest whose
  /// BIC is within a deviation of the least.
  int forCentres = 1;
  int forMixture = 1;
};

/// Water is a continuum, so no number is the true one. These are the usual guides.
ClassCounts judgeClassCounts(const GridGeometry& grid, const DescribedWater& water, int seed,
                             const Monitor& monitor);

}  // namespace escm::core

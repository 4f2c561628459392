#pragma once

#include "core/data/dataset.h"

namespace escm::core {

/// One channel less each point's usual value for the time of year.
class Anomalies {
 public:
  /// The usual values are those of the first `knownSteps`. If those hold fewer than two years, there is one
  /// for all seasons. The data set must outlive this.
  Anomalies(const Dataset& dataset, int channel, int knownSteps);

  bool removesSeasons() const { return usual_.cols() > 1; }
  /// Points x steps; NaN where a point was not seen.
  Matrix during(StepRange steps) const;
  /// NaN for a point that was never seen in them.
  Vector meanDuring(StepRange steps) const;

 private:
  const Dataset& dataset_;
  int channel_;
  /// Points x times of year.
  Matrix usual_;
};

}  // namespace escm::core

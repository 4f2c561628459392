#pragma once

#include "core/run/plan.h"

namespace escm::core {

struct Prepared {
  const Recipe recipe;
  Problem problem;
};

/// Settles the recipe, and makes the snapshots with their numbers of clusters. Throws Error if there is
/// nothing to cluster, or no room to.
Prepared prepare(const Dataset& dataset, Plan plan, const Monitor& monitor);

}  // namespace escm::core

#pragma once

#include "core/base/random.h"
#include "core/methods/link/link_trainer.h"
#include "core/methods/link/passages.h"
#include "core/methods/recipe.h"

namespace escm::core {

/// How well one point is expressed by its candidates in some snapshots.
struct ExpressionExample {
  const Problem& problem;
  LinkTile tile;
  Stretch snapshots;
  /// Those in which it is to be expressed. They had no say in the candidates.
  std::vector<int> targets;
  bool bothWays;
  float lambda;
};

/// Any point of any of the passages, over a run of its snapshots.
ExpressionExample anyExample(const Problem& problem, std::span<const Passage> passages,
                             const Training& training, Random random);

/// The mean over the targets of 1/2 |x - Xc|^2 + lambda sum c_j |x - x_j|^2, in units of the point's mean
/// squared gap to its candidates. A snapshot's c comes from the states before and after it and never from
/// itself, so copying its noise cannot lower the loss. The pass learns the gradient.
LossTerms learnToExpress(const ExpressionExample& example, LinkPass& pass, TileEvidence& evidence);

}  // namespace escm::core

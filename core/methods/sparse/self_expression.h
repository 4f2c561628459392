#pragma once

#include "core/methods/recipe.h"

namespace escm::core {

struct ExpressionSettings {
  Solver solver = Solver::Bp;
  /// Of OMP and AOLS.
  int rounds = 1;
  int aolsL = 1;
  /// BP's weight on the fit is this over mu, the least of each point's greatest correlation with another.
  float fitWeight = 1;
  /// Whether BP over all points is the published ADMM, rather than the lasso's exact optimum.
  bool admm = false;
};

ExpressionSettings expressionSettings(const SolverRecipe& recipe, const Snapshot& snapshot);

/// The sparse C with X ~ X C and a zero diagonal. A point is expressed by its neighbours if the snapshot
/// lists them, and otherwise by all points. If `innovation` is not empty, OMP and AOLS choose their first
/// atoms to match its columns instead of the points.
SparseMatrix selfExpression(const Snapshot& snapshot, const ExpressionSettings& settings,
                            const Monitor& monitor, const Matrix& innovation = {});

/// The same when each point offers several atoms, such as a picture and its mirror image: the columns are
/// the points, then each further view of them all. No point uses a view of itself. The weights on a point's
/// views are summed.
SparseMatrix expressionByViews(const Matrix& atoms, int points, const ExpressionSettings& settings,
                               const Monitor& monitor);

}  // namespace escm::core

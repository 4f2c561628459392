#include "core/methods/isa/image_graph.h"

#include <algorithm>

#include "core/base/components.h"
#include "core/cluster/spectrum.h"
#include "core/features/pictures.h"
#include "core/methods/sparse/self_expression.h"

namespace escm::core {

Matrix centredFeatures(Matrix features) {
  features = unitColumns(std::move(features));
  const Vector mean = features.rowwise().mean();
  features.colwise() -= mean;
  return unitColumns(std::move(features));
}

SparseMatrix mirroredExpression(Matrix features, const Snapshot& snapshot, SolverRecipe solver,
                                const Monitor& monitor) {
  constexpr int kImageLinks = 6;
  solver.fitWeight = 15;
  solver.admm = false;
  const SparseMatrix positive = expressionByViews(centredFeatures(std::move(features)), snapshot.size(),
                                                  expressionSettings(solver, snapshot), monitor)
                                    .unaryExpr([](float weight) { return std::max(weight, 0.0F); });
  return strongestInColumns(positive, kImageLinks);
}

SparseMatrix pixelExpression(const Task& task) {
  const Snapshot& snapshot = task.problem.snapshots.front();
  const Pictures pictures = atWorkingSize(snapshot.plain, task.recipe.picture, task.monitor);
  return mirroredExpression(withMirrorImages(pictures).pixels, snapshot, task.recipe.solver, task.monitor);
}

int imageClusterCount(const Problem& problem, ImageGeometry size, const Monitor& monitor) {
  constexpr int kMostImageClusters = 100;
  const int most = std::min(kMostImageClusters, problem.snapshots.front().size() / 3);
  if (most < 2) return 1;
  const Recipe recipe{.solver = {Solver::Bp}, .picture = size};
  const Affinity graph{symmetrised(pixelExpression({problem, recipe, monitor}))};
  const Vector values = leadingSpectrum(graph, most, monitor).values;
  // The modularity of k even parts is at most the mean of k eigenvalues, less 1 / k.
  const auto modularity = [&](int parts) {
    return (values.head(parts).sum() - 1) / static_cast<float>(parts);
  };
  int parts = 2;
  while (parts < most && modularity(parts + 1) > modularity(parts)) ++parts;
  return parts;
}

}  // namespace escm::core

#include "core/methods/isa/image_graph.h"

#include <algorithm>

#include "core/base/components.h"
#include "core/cluster/spectrum.h"
#include "core/methods/isa/pictures.h"
#include "core/methods/sparse/self_expression.h"

namespace escm {

Matrix centredFeatures(Matrix features) {
  features = unitColumns(std::move(features));
  const Vector mean = features.rowwise().mean();
  features.colwise() -= mean;
  return unitColumns(std::move(features));
}

SparseMatrix mirroredExpression(Matrix features, const Task& task, Solver solver) {
  constexpr int kLinks = 6;
  constexpr float kFitWeight = 15;
  const Snapshot& snapshot = task.problem.snapshots.front();
  ExpressionSettings settings = expressionSettings(task.problem, snapshot, task.options);
  settings.solver = solver;
  settings.fitWeight = kFitWeight;
  const SparseMatrix positive =
      expressionByViews(centredFeatures(std::move(features)), snapshot.size(), settings, task.monitor)
          .unaryExpr([](float weight) { return std::max(weight, 0.0F); });
  return strongestInColumns(positive, kLinks);
}

SparseMatrix pixelExpression(const Task& task) {
  const Pictures pictures = atWorkingSize(task.problem.snapshots.front().plain,
                                          task.problem.image.value_or(ImageGeometry{}), task.monitor);
  return mirroredExpression(withMirrorImages(pictures).pixels, task, task.options.solver);
}

int imageClusterCount(const Problem& problem, const Monitor& monitor) {
  constexpr int kMostImageClusters = 100;
  const int most = std::min(kMostImageClusters, problem.snapshots.front().size() / 3);
  if (most < 2) return 1;
  Options options;
  options.solver = Solver::Bp;
  const Affinity graph{symmetrised(pixelExpression({problem, options, monitor}))};
  const Vector values = leadingSpectrum(graph, most, monitor).values;
  // The modularity of k even parts is at most the mean of k eigenvalues, less 1 / k.
  const auto modularity = [&](int parts) {
    return (values.head(parts).sum() - 1) / static_cast<float>(parts);
  };
  int parts = 2;
  while (parts < most && modularity(parts + 1) > modularity(parts)) ++parts;
  return parts;
}

}  // namespace escm

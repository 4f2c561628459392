#include "core/methods/isa/isa.h"

#include <algorithm>

#include "core/base/components.h"
#include "core/base/memory.h"
#include "core/base/parallel.h"
#include "core/base/product.h"
#include "core/methods/baselines.h"
#include "core/methods/isa/image_graph.h"
#include "core/methods/isa/isa_network.h"
#include "core/methods/isa/patches.h"
#include "core/methods/sparse/gram.h"
#include "core/methods/sparse/self_expression.h"

namespace escm {
namespace {

struct IsaRecipe {
  int side;
  int stride;
  /// The loss is a mean over places, so a coarser grid of them trains as well.
  int trainingStride;
  int dimension;
  double whitening;
  int epochs;
  double lambda;
};

IsaRecipe isaRecipe(Preset preset, ImageGeometry size) {
  IsaRecipe recipe =
      preset == Preset::Paper ? IsaRecipe{8, 4, 4, 24, 0.5, 60, 3} : IsaRecipe{6, 2, 5, 32, 0.25, 40, 30};
  const int shortest = std::min(size.width, size.height);
  if (shortest < 4) {
    throw Error("ISA needs images of 4 x 4 pixels or more, and these are {} x {}.", size.width, size.height);
  }
  if (const int side = shortest / 2; side < recipe.side) {
    recipe.stride = std::max(1, recipe.stride * side / recipe.side);
    recipe.trainingStride = std::max(1, recipe.trainingStride * side / recipe.side);
    recipe.dimension = std::min(recipe.dimension, (side * side - 1) / 2 * 2);
    recipe.side = side;
  }
  return recipe;
}

void requireIsaMemory(const Task& task, const Pictures& pictures, const IsaRecipe& recipe, bool withPrior) {
  const bool ssc = task.options.finish == Finish::Ssc;
  const int views = ssc && task.options.preset == Preset::Tuned ? 2 : 1;
  if (ssc || withPrior) requireGramMemory(pictures.count(), views);
  const double places = static_cast<double>(patchStarts(pictures.size, recipe.side, recipe.stride).size());
  const double values = places * recipe.dimension + static_cast<double>(pictures.pixels.rows());
  requireMemory(sizeof(float) * values * views * pictures.count(),
                fmt::format("Describing {} images", pictures.count()), "Use fewer images.");
}

struct TrainingPatches {
  std::vector<Matrix> batches;
  Matrix whitening;
};

TrainingPatches trainingPatches(const Pictures& pictures, const IsaRecipe& recipe, const Monitor& monitor) {
  constexpr int kPlacesInBatch = 2;
  const std::vector<int> starts = patchStarts(pictures.size, recipe.side, recipe.trainingStride);
  const int places = static_cast<int>(starts.size()), area = recipe.side * recipe.side;
  TrainingPatches patches;
  Eigen::MatrixXd covariance = Eigen::MatrixXd::Zero(area, area);
  for (int first = 0; first < places; first += kPlacesInBatch) {
    monitor.checkStop();
    const auto some = std::span(starts).subspan(first, std::min(kPlacesInBatch, places - first));
    const Matrix& batch =
        patches.batches.emplace_back(cutPatches(pictures, 0, pictures.count(), recipe.side, some));
    covariance += product(batch, batch, Transpose::Right).cast<double>();
  }
  patches.whitening =
      patchWhitening(covariance / (places * pictures.count()), recipe.dimension, recipe.whitening);
  for (Matrix& batch : patches.batches) batch = product(patches.whitening, batch);
  return patches;
}

/// All pools' outputs at all places: a column for each picture.
Matrix isaOutputs(const Pictures& pictures, const Matrix& filters, const IsaRecipe& recipe,
                  const Monitor& monitor) {
  const std::vector<int> starts = patchStarts(pictures.size, recipe.side, recipe.stride);
  Matrix outputs(filters.rows() / 2 * std::ssize(starts), pictures.count());
  parallelBlocks(pictures.count(), 8, [&](int first, int count) {
    monitor.checkStop();
    const Matrix pooled =
        pooledResponses(product(filters, cutPatches(pictures, first, count, recipe.side, starts)));
    outputs.middleCols(first, count) = Eigen::Map<const Matrix>(pooled.data(), outputs.rows(), count);
  });
  return outputs;
}

SparseMatrix sscOf(const Task& task, Matrix features) {
  const Snapshot& snapshot = task.problem.snapshots.front();
  ExpressionSettings settings = expressionSettings(task.problem, snapshot, task.options);
  settings.solver = Solver::Bp;
  return expressionByViews(unitColumns(std::move(features)), snapshot.size(), settings, task.monitor);
}

SnapshotSolution finishIsa(const Task& task, const Pictures& pictures, const Matrix& filters,
                           const IsaRecipe& recipe) {
  const Snapshot& snapshot = task.problem.snapshots.front();
  const bool tuned = task.options.preset == Preset::Tuned, ssc = task.options.finish == Finish::Ssc;
  Matrix outputs =
      isaOutputs(tuned && ssc ? withMirrorImages(pictures) : pictures, filters, recipe, task.monitor);
  // The root keeps a few strong edges, such as a shadow's, from outweighing the rest.
  if (tuned) outputs = outputs.cwiseSqrt();
  if (!ssc) {
    return {kmeansPartition(tuned ? centredFeatures(std::move(outputs)) : unitColumns(std::move(outputs)),
                            snapshot.clusters, task.options.seed, task.monitor)};
  }
  const SparseMatrix coefficients =
      tuned ? mirroredExpression(std::move(outputs), task, Solver::Bp) : sscOf(task, std::move(outputs));
  return {partitionByCoefficients(task, snapshot, coefficients), coefficients};
}

/// A patch in each column, with the two filters of a pool side by side.
Matrix filtersByPool(const Matrix& filters) {
  Matrix shown(filters.cols(), filters.rows());
  for (int i = 0; i < filters.rows(); ++i) shown.col(i) = filters.row(i / 2 + i % 2 * (filters.rows() / 2));
  return shown;
}

Solution solveByIsa(const Task& task, bool withPrior) {
  if (!task.problem.image) throw Error("ISA and ISASP work on images only.");
  const Pictures pictures =
      atWorkingSize(task.problem.snapshots.front().plain, *task.problem.image, task.monitor);
  const IsaRecipe recipe = isaRecipe(task.options.preset, pictures.size);
  const int epochs = task.options.epochs.value_or(recipe.epochs);
  const double lambda = withPrior ? task.options.lambda.value_or(recipe.lambda) : 0;
  task.options.epochs = epochs;
  if (withPrior) task.options.lambda = lambda;
  requireIsaMemory(task, pictures, recipe, lambda > 0);

  SparseMatrix prior(pictures.count(), pictures.count());
  if (lambda > 0) {
    task.monitor.report("Finding the prior");
    prior = sscOf(task, pictures.pixels);
  }
  TrainingPatches patches = trainingPatches(pictures, recipe, task.monitor);
  TrainedIsa trained = trainIsa(IsaObjective(std::move(patches.batches), prior, static_cast<float>(lambda)),
                                epochs, task.options.seed, task.monitor);
  const Matrix filters = product(trained.weights.cast<float>(), patches.whitening);
  task.monitor.report("Clustering");
  return {{finishIsa(task, pictures, filters, recipe)}, std::move(trained.loss), filtersByPool(filters)};
}

}  // namespace

Solution solveIsa(const Task& task) {
  return solveByIsa(task, false);
}

Solution solveIsasp(const Task& task) {
  return solveByIsa(task, true);
}

}  // namespace escm

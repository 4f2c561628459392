#include <algorithm>

#include "core/base/components.h"
#include "core/base/memory.h"
#include "core/base/parallel.h"
#include "core/base/product.h"
#include "core/methods/isa/image_graph.h"
#include "core/methods/isa/isa_network.h"
#include "core/methods/isa/patches.h"
#include "core/methods/method.h"
#include "core/methods/sparse/gram.h"
#include "core/methods/sparse/self_expression.h"

namespace escm::core {
namespace {

FilterRecipe fittedTo(FilterRecipe recipe, ImageGeometry size) {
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

void requireIsaMemory(const Pictures& pictures, const FilterRecipe& recipe, bool withPrior) {
  const bool ssc = recipe.finish == Finish::Ssc;
  const int views = ssc && recipe.refined ? 2 : 1;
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

TrainingPatches trainingPatches(const Pictures& pictures, const FilterRecipe& recipe,
                                const Monitor& monitor) {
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
Matrix isaOutputs(const Pictures& pictures, const Matrix& filters, const FilterRecipe& recipe,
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
  ExpressionSettings settings = expressionSettings(task.recipe.solver, snapshot);
  settings.solver = Solver::Bp;
  return expressionByViews(unitColumns(std::move(features)), snapshot.size(), settings, task.monitor);
}

SnapshotSolution finishIsa(const Task& task, const Pictures& pictures, const Matrix& filters,
                           const FilterRecipe& recipe) {
  const Snapshot& snapshot = task.problem.snapshots.front();
  const bool ssc = recipe.finish == Finish::Ssc;
  Matrix outputs = isaOutputs(recipe.refined && ssc ? withMirrorImages(pictures) : pictures, filters, recipe,
                              task.monitor);
  // The root keeps a few strong edges, such as a shadow's, from outweighing the rest.
  if (recipe.refined) outputs = outputs.cwiseSqrt();
  if (!ssc) {
    return {kmeansPartition(recipe.refined ? centredFeatures(outputs) : unitColumns(outputs),
                            snapshot.clusters, task.recipe.seed, task.monitor)};
  }
  const SparseMatrix coefficients =
      recipe.refined ? mirroredExpression(std::move(outputs), snapshot, {Solver::Bp}, task.monitor)
                     : sscOf(task, std::move(outputs));
  return {partitionOf(task, snapshot, coefficients), coefficients};
}

/// A patch in each column, with the two filters of a pool side by side.
Matrix filtersByPool(const Matrix& filters) {
  Matrix shown(filters.cols(), filters.rows());
  for (int i = 0; i < filters.rows(); ++i) shown.col(i) = filters.row(i / 2 + i % 2 * (filters.rows() / 2));
  return shown;
}

Solution solveByIsa(const Task& task, bool withPrior) {
  const Pictures pictures =
      atWorkingSize(task.problem.snapshots.front().plain, task.recipe.picture, task.monitor);
  const FilterRecipe recipe = fittedTo(task.recipe.filters, pictures.size);
  const double lambda = withPrior ? task.recipe.training.lambda : 0;
  requireIsaMemory(pictures, recipe, lambda > 0);

  SparseMatrix prior(pictures.count(), pictures.count());
  if (lambda > 0) {
    task.monitor.report("Finding the prior");
    prior = sscOf(task, pictures.pixels);
  }
  TrainingPatches patches = trainingPatches(pictures, recipe, task.monitor);
  TrainedIsa trained = trainIsa(IsaObjective(std::move(patches.batches), prior, static_cast<float>(lambda)),
                                task.recipe.training.epochs, task.recipe.seed, task.monitor);
  const Matrix filters = product(trained.weights.cast<float>(), patches.whitening);
  task.monitor.report("Clustering");
  return {{finishIsa(task, pictures, filters, recipe)}, std::move(trained.loss), filtersByPool(filters)};
}

std::string titleWithFinish(const Options& options) {
  return fmt::format("{} + {}", methodOf(options).title, options.finish == Finish::Ssc ? "SSC" : "k-means");
}

}  // namespace

const Method kIsa{.name = "isa",
                  .title = "ISA",
                  .summary = "Patch filters learned by independent subspace analysis alone.",
                  .solve = [](const Task& task) { return solveByIsa(task, false); },
                  .options = "finish epochs",
                  .variant = titleWithFinish,
                  .needsPictures = true};

/// The outputs must also keep the self-expression that SSC finds among the raw pixels.
const Method kIsasp{.name = "isasp",
                    .title = "ISASP",
                    .summary = "Patch filters learned under the images' sparse self-expression.",
                    .solve = [](const Task& task) { return solveByIsa(task, true); },
                    .options = "finish epochs lambda",
                    .variant = titleWithFinish,
                    .needsPictures = true};

}  // namespace escm::core

#include <gmock/gmock.h>

#include "core/cluster/scores.h"
#include "core/io/load.h"
#include "core/run/conditioning.h"
#include "core/run/plan.h"
#include "core/run/run.h"
#include "tests/core/samples.h"

namespace escm {
namespace {

Recipe recipeOf(const Dataset& dataset, const Options& options, Problem* problem = nullptr) {
  Prepared prepared = prepare(dataset, planRun(dataset, options), {});
  if (problem) *problem = std::move(prepared.problem);
  return prepared.recipe;
}

Dataset smallOcean() {
  return loadDataset({"demo:ocean"}, test::optionsOf({{"lon", "0,8"}, {"to", "2004-06"}}).selection);
}

TEST(Recipes, HoldThePapersSettingsForEachKind) {
  const Options paper = test::optionsOf({{"preset", "paper"}});
  const Dataset tracks = loadDataset({"demo:motion"});
  const Recipe motion = recipeOf(tracks, paper);
  EXPECT_EQ(motion.used.hidden, (tracks.pointCount() + 4) / 5);
  EXPECT_EQ(motion.firstSolver, std::nullopt);
  const Recipe ocean = recipeOf(smallOcean(), paper);
  EXPECT_EQ(std::tie(ocean.used.hidden, ocean.used.epochs, ocean.used.lambda), std::tuple(200, 300, 0.01));
  EXPECT_EQ(ocean.firstSolver, Solver::Bp);
}

TEST(Recipes, FindNoNeighboursForKmeans) {
  for (const Dataset& dataset :
       {loadDataset({"demo:motion"}), smallOcean(), test::driftingBlobs(2, 20, 3, 2, 1)}) {
    for (const Method* method : {&kKmeans, &kCesm}) {
      Problem problem;
      recipeOf(dataset, test::optionsOf({{"method", method->name}}), &problem);
      EXPECT_EQ(problem.snapshots[0].neighbours.nonZeros() > 0, method == &kCesm) << dataset.name;
    }
  }
}

TEST(KeptGraph, CutAgainGivesTheLabels) {
  const Dataset scene = loadDataset({"demo:motion?objects=3"});
  for (const char* epochs : {"0", "20"}) {
    const Result result = run(scene, test::optionsOf({{"epochs", epochs}}), {}, {.keepGraph = true});
    const SnapshotResult& snapshot = result.snapshots[2];
    const Affinity kept{symmetrised(snapshot.graph)};
    EXPECT_LT(score(spectralPartition(kept, 3, 0, {}).labels, snapshot.labels).value_or(Score{1}).error,
              0.01);
    EXPECT_NEAR(shareWithinClusters(kept, snapshot.labels), snapshot.withinClusters.value_or(0), 0.005);
  }
  EXPECT_EQ(run(scene, {}).snapshots[0].graph.size(), 0);
}

TEST(KeptGraph, IsThatOfTheCoefficientsUnderThePaperPreset) {
  const Options options = test::optionsOf({{"preset", "paper"}, {"method", "static"}});
  const SnapshotResult snapshot =
      run(test::turningSubspaces(2, 15, 12, 3, 1), options, {}, {.keepGraph = true}).snapshots[0];
  EXPECT_EQ(Matrix(symmetrised(snapshot.graph)), Matrix(symmetrised(snapshot.coefficients)));
}

TEST(KeptGraph, ShareWithinClustersCountsTheBackground) {
  const Affinity affinity{Matrix{{0, 3, 1}, {3, 0, 0}, {1, 0, 0}}.sparseView(), Matrix{{1, 2, 3}, {0, 1, 1}}};
  const Matrix whole = Matrix(affinity.sparse) + affinity.factor.transpose() * affinity.factor;
  EXPECT_NEAR(shareWithinClusters(affinity, {0, 0, 1}),
              (whole.topLeftCorner(2, 2).sum() + whole(2, 2)) / whole.sum(), 1e-6);
}

}  // namespace
}  // namespace escm

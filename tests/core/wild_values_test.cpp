#include <gmock/gmock.h>

#include "core/base/random.h"
#include "core/io/load.h"
#include "core/run/run.h"
#include "tests/core/samples.h"

namespace escm {
namespace {

using testing::Contains;
using testing::HasSubstr;

int unlabelledCount(const Result& result) {
  int count = 0;
  for (const SnapshotResult& snapshot : result.snapshots)
    count += static_cast<int>(std::ranges::count(snapshot.labels, kNoLabel));
  return count;
}

TEST(WildValues, EachSpoilsOnePointOfATable) {
  for (const float wild : {-9999.0F, 1e30F, 9.97e36F, 400.0F}) {
    for (const char* mode : {"smooth", "online"}) {
      Dataset table = test::driftingBlobs(3, 50, 2, 4, 1);
      table.steps[0](0, 7) = table.steps[2](1, 8) = table.steps[2](1, 30) = wild;
      const Result result = run(table, test::optionsOf({{"mode", mode}}));
      EXPECT_EQ(result.score->error, 0) << wild;
      EXPECT_EQ(unlabelledCount(result), 3) << wild;
      EXPECT_THAT(result.notes,
                  Contains(testing::AllOf(HasSubstr("3 wild values"), HasSubstr("point 8 (step 1)"))));
    }
  }
}

TEST(WildValues, SlippedDecimalPointsAndStuckSensorsAreNoCluster) {
  Dataset table = test::driftingBlobs(3, 50, 3, 4, 2);
  for (Matrix& step : table.steps) {
    step.array() += 100;
    step(2, 99) = -999;
  }
  table.steps[0].row(0).head(4) *= 10;
  const Result result = run(table, {});
  EXPECT_EQ(result.score->error, 0);
  EXPECT_EQ(unlabelledCount(result), 8);
}

TEST(WildValues, ATrackKeepsItsLabelAcrossOne) {
  Dataset scene = loadDataset({"demo:motion?objects=3"});
  scene.steps[8](0, 5) = 1e30F;
  scene.steps[14](1, 50) = -9999;
  const Result result = run(scene, {});
  EXPECT_LT(result.score->error, 0.02);
  EXPECT_EQ(unlabelledCount(result), 0);
  EXPECT_THAT(result.notes, Contains(HasSubstr("x = 1e+30 for point 6 (frame 9)")));
}

TEST(WildValues, HeavyTailsAndSmallFarClustersStay) {
  for (int seed = 0; seed < 5; ++seed) {
    Dataset table = test::driftingBlobs(3, 50, 4, 4, seed);
    Random random(seed);
    for (Matrix& step : table.steps) {
      for (float& value : step.row(2)) value = std::exp(2 * random.normal());
      step.row(3).head(2 + seed).array() += 5000;
    }
    EXPECT_EQ(unlabelledCount(run(table, {})), 0) << seed;
  }
}

TEST(WildValues, OnlineTheyAreJudgedWithoutWhatComesLater) {
  Dataset table = test::driftingBlobs(3, 50, 2, 3, 1);
  table.steps[1](0, 0) = 120;
  table.steps[2](0, 0) = 121;
  EXPECT_EQ(unlabelledCount(run(table, {})), 0);
  const Result online = run(table, test::optionsOf({{"mode", "online"}}));
  EXPECT_EQ(online.snapshots[1].labels[0], kNoLabel);
  EXPECT_EQ(unlabelledCount(online), 1);
}

}  // namespace
}  // namespace escm

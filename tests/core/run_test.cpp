#include "core/run/run.h"
#include "core/run/train.h"

#include <gmock/gmock.h>

#include <thread>

#include "core/base/random.h"
#include "core/io/load.h"
#include "core/methods/method.h"
#include "core/run/experiments.h"
#include "core/run/plan.h"
#include "tests/core/samples.h"

namespace escm {
namespace {

using test::errorOf;
using test::optionsOf;
using testing::HasSubstr;

std::vector<Options> everyEvolvingMethod() {
  std::vector<Options> all;
  for (const Method* method : methods()) {
    if (method->needsPictures) continue;
    for (const char* preset : {"tuned", "paper"})
      all.push_back(optionsOf({{"method", method->name}, {"preset", preset}}));
  }
  return all;
}

TEST(Plan, CutsTracksAndGridsAsTheInterfaceSays) {
  Dataset tracks = loadDataset({"demo:motion?objects=3"});
  tracks.steps.resize(20);
  EXPECT_THAT(planRun(tracks, {}).snapshots,
              testing::ElementsAre(StepRange{0, 6}, StepRange{6, 6}, StepRange{12, 8}));
  EXPECT_EQ(planRun(tracks, optionsOf({{"holdout", "9"}})).options.holdout, 2);
  EXPECT_THAT(errorOf([&] { planRun(tracks, optionsOf({{"window", "21"}})); }), HasSubstr("longer than"));
  tracks.steps.resize(3);
  EXPECT_THAT(planRun(tracks, {}).snapshots, testing::ElementsAre(StepRange{0, 3}));
  EXPECT_LT(run(tracks, {}).score->error, 0.4);

  const Plan plan = planRun(loadDataset({"demo:ocean"}, optionsOf({{"to", "2008-12"}}).selection), {});
  EXPECT_THAT(plan.snapshots, testing::ElementsAre(StepRange{0, 24}, StepRange{24, 24}));
  EXPECT_THAT(plan.notes, testing::ElementsAre(HasSubstr("Jan 2008")));
  EXPECT_EQ(plan.options.clusters, 4);
}

TEST(Run, SegmentsTheDemoAndKeepsLabelsThroughTime) {
  const Result result = run(loadDataset({"demo:motion"}), {});
  EXPECT_LT(result.score->error, 0.02);
  const Labels& first = result.snapshots.front().labels;
  int same = 0;
  for (std::size_t point = 0; point < first.size(); ++point)
    same += first[point] == result.snapshots.back().labels[point] ? 1 : 0;
  EXPECT_GT(same, 0.97 * first.size());
  EXPECT_LT(result.loss.back().total(), result.loss.front().total());
}

TEST(Run, IsNotMisledByDenseTracksOrByTracksWithTheSameGap) {
  Dataset scene = loadDataset({"demo:motion?objects=3&density=4"});
  // A shaking camera, which a straight continuation of a track cannot follow.
  for (int frame = 0; frame < scene.stepCount(); ++frame)
    scene.steps[frame].array() += 15 * std::sin(static_cast<float>(frame * frame));
  EXPECT_LT(run(test::withGaps(scene, 0.7F, 2), {}).score->error, 0.02);
}

TEST(Run, FollowsTracksThatChangeSides) {
  const Dataset scene = loadDataset({"demo:motion?objects=3"});
  EXPECT_LT(scoreSequences({&scene, 1}, {.traded = 0.3}, {}).front().score.error, 0.02);
}

TEST(Run, LabelsExactlyTheTracksSeenTwice) {
  const Dataset scene = test::withGaps(loadDataset({"demo:motion?objects=3&density=0.5"}), 0.6F, 1);
  for (const Options& options : everyEvolvingMethod()) {
    for (const SnapshotResult& snapshot : run(scene, options).snapshots) {
      for (int point = 0; point < scene.pointCount(); ++point) {
        int seen = 0;
        for (int step = snapshot.steps.first; step < snapshot.steps.end(); ++step)
          seen += scene.seen(step, point) ? 1 : 0;
        ASSERT_EQ(snapshot.labels[point] != kNoLabel, seen >= 2) << methodTitle(options);
        ASSERT_EQ(snapshot.confidence[point] >= 0 && snapshot.confidence[point] <= 1, seen >= 2)
            << methodTitle(options);
      }
    }
  }
  EXPECT_LT(run(scene, {}).score->error, 0.05);
}

TEST(Run, TellsBlobsFromSubspacesAndCountsThem) {
  for (int seed = 0; seed < 12; ++seed) {
    const int groups = 2 + seed % 5;
    const int pointsEach = seed % 2 == 0 ? 25 : 80;
    const Options automatic = optionsOf({{"clusters", "auto"}});
    const Result blobs = run(test::driftingBlobs(groups, pointsEach, 2 + seed % 4, 5, seed), automatic);
    EXPECT_EQ(blobs.clusters, groups) << seed;
    EXPECT_LT(blobs.score->error, 0.01) << seed;
    const Result subspaces =
        run(test::turningSubspaces(groups, pointsEach, 10 + 4 * seed, 5, seed), automatic);
    EXPECT_EQ(subspaces.used.structure, Structure::Subspaces) << seed;
    EXPECT_EQ(subspaces.clusters, groups) << seed;
    EXPECT_LT(subspaces.score->error, 0.02) << seed;
  }
}

TEST(Run, CountsManyCleanClusters) {
  for (const auto& [groups, pointsEach] : {std::pair(25, 40), std::pair(40, 10), std::pair(60, 20)}) {
    Dataset table = test::driftingBlobs(groups, pointsEach, 10, 2, groups);
    Random random(groups);
    Matrix centres(10, groups);
    for (float& value : centres.reshaped()) value = 5 * random.normal();
    for (Matrix& step : table.steps) {
      step = centres.replicate(1, pointsEach);
      for (float& value : step.reshaped()) value += 0.5F * random.normal();
    }
    const Result result = run(table, optionsOf({{"clusters", "auto"}}));
    EXPECT_EQ(result.clusters, groups);
    EXPECT_EQ(result.score->error, 0) << groups;
    EXPECT_THAT(result.notes, testing::Contains(HasSubstr("compact groups"))) << groups;
  }
}

TEST(Run, DoesNotTakeFeaturesInUnlikeUnitsForSubspaces) {
  Dataset table = test::driftingBlobs(3, 50, 3, 4, 1);
  Random random(1);
  Vector population(table.pointCount());
  for (float& people : population) people = 1e7F * std::exp(1.5F * random.normal());
  for (Matrix& step : table.steps) {
    step.array() += 60;
    step.row(2) = population;
  }
  const Result result = run(table, {});
  EXPECT_EQ(result.used.structure, Structure::Compact);
  EXPECT_LT(result.score->error, 0.03);
}

TEST(Run, CutsAContinuumTheSameWayThroughNoise) {
  // An even band, whose best cut is into equal lengths.
  constexpr int kPoints = 160;
  Dataset table = test::driftingBlobs(4, kPoints / 4, 2, 10, 1);
  Random random(1);
  for (int point = 0; point < kPoints; ++point) {
    table.truth[0][point] = 4 * point / kPoints;
    for (Matrix& step : table.steps)
      step.col(point) = Eigen::Array2f(random.normal(), random.normal()) * 10 + static_cast<float>(point);
  }
  const Result result = run(table, {});
  EXPECT_THAT(result.notes, testing::Contains(HasSubstr("No gap")));
  EXPECT_LT(result.score->error, 0.7 * run(table, optionsOf({{"method", "kmeans"}})).score->error);
}

TEST(Run, SaysSoWhenItFindsFewerClustersThanAskedFor) {
  Dataset table = test::driftingBlobs(2, 30, 3, 3, 1);
  for (Matrix& step : table.steps) step = step.leftCols(2).replicate(1, 30).eval();
  for (const char* method : {"lstm-escm", "cesm", "kmeans"}) {
    const Result result = run(table, optionsOf({{"method", method}, {"clusters", "4"}}));
    EXPECT_EQ(result.score->error, 0) << method;
    EXPECT_THAT(result.notes, testing::Contains(HasSubstr("Only 2 of the 4 clusters"))) << method;
  }
  EXPECT_THAT(run(table, {}).notes, testing::Not(testing::Contains(HasSubstr("asked for"))));
}

TEST(Run, KeepsDuplicatesTogetherAndIgnoresAConstantFeature) {
  Dataset table = test::driftingBlobs(3, 10, 3, 3, 1);
  table.truth[0] = test::driftingBlobs(3, 60, 3, 3, 1).truth[0];
  for (Matrix& step : table.steps) {
    step = step.replicate(1, 6).eval();
    step.row(2).setConstant(5);
  }
  for (const char* method : {"lstm-escm", "cesm", "kmeans"}) {
    EXPECT_EQ(run(table, optionsOf({{"method", method}})).score->error, 0) << method;
  }
}

TEST(Run, SurvivesSnapshotsWithFewPointsOrNone) {
  Dataset table = test::driftingBlobs(3, 20, 3, 5, 1);
  table.steps[0].setConstant(NAN);
  table.steps[2].rightCols(59).setConstant(NAN);
  for (Options options : everyEvolvingMethod()) {
    for (const Mode mode : {Mode::Smooth, Mode::Online}) {
      options.mode = mode;
      const Result result = run(table, options);
      EXPECT_THAT(result.snapshots[0].labels, testing::Each(kNoLabel));
      EXPECT_NE(result.snapshots[2].labels[0], kNoLabel);
      if (options.preset == Preset::Tuned) {
        EXPECT_EQ(result.snapshots[4].score->error, 0) << methodTitle(options);
      }
    }
  }
}

TEST(Run, EveryEvolvingMethodAlsoTakesImages) {
  Dataset images = test::turningSubspaces(3, 30, 144, 1, 1);
  images.geometry = ImageGeometry{12, 12};
  for (const Options& options : everyEvolvingMethod()) {
    EXPECT_THAT(run(images, options).snapshots[0].labels, testing::Each(testing::AnyOf(0, 1, 2)))
        << methodTitle(options);
  }
  const Result applied = run(images, optionsOf({{"method", "lstm-escm"}}), {}, {train({&images, 1}, {})});
  EXPECT_EQ(applied.score->error, 0);
}

TEST(Run, RefusesWhatCannotBeClustered) {
  Dataset table = test::driftingBlobs(2, 10, 3, 3, 1);
  EXPECT_THAT(errorOf([&] { run(table, optionsOf({{"clusters", "21"}})); }),
              HasSubstr("too few for 21 clusters"));
  EXPECT_THAT(errorOf([&] { run(table, optionsOf({{"rate", "500"}})); }), HasSubstr("diverged"));
  EXPECT_THAT(errorOf([&] { run(table, optionsOf({{"preset", "paper"}, {"epochs", "0"}})); }),
              HasSubstr("untrained"));
  for (Matrix& step : table.steps) step.setOnes();
  EXPECT_THAT(errorOf([&] { run(table, {}); }), HasSubstr("differ"));
}

TEST(Run, RefusesANetworkTooLargeAndSaysWhatWouldFit) {
  const Dataset table = test::driftingBlobs(2, 30000, 2, 1, 1);
  EXPECT_THAT(errorOf([&] { run(table, optionsOf({{"preset", "paper"}})); }),
              testing::AllOf(HasSubstr("TB of memory"), HasSubstr("What would fit")));
}

TEST(Run, PreviewsDoNotChangeTheResult) {
  const Dataset table = test::driftingBlobs(3, 20, 3, 3, 1);
  for (const char* mode : {"smooth", "online"}) {
    const Options options = optionsOf({{"mode", mode}, {"epochs", "12"}});
    int previews = 0;
    // Previews come only when training is slow.
    const Monitor slow{
        .onEpoch = [](int /*epoch*/,
                      LossTerms /*loss*/) { std::this_thread::sleep_for(std::chrono::milliseconds(100)); },
        .onPreview = [&](const Result& preview) { previews += preview.complete ? 0 : 1; }};
    const Result watched = run(table, options, slow);
    EXPECT_EQ(previews > 0, options.mode == Mode::Smooth);
    EXPECT_TRUE(watched.snapshots[0].coefficients.isApprox(run(table, options).snapshots[0].coefficients, 0));
  }
}

TEST(Run, StopsAtTheNextEpoch) {
  std::stop_source source;
  int epochs = 0;
  const Monitor monitor{.stop = source.get_token(), .onEpoch = [&](int /*epoch*/, LossTerms /*loss*/) {
                          if (++epochs == 3) source.request_stop();
                        }};
  EXPECT_THROW(run(loadDataset({"demo:motion"}), {}, monitor), Stopped);
  EXPECT_EQ(epochs, 3);
}

}  // namespace
}  // namespace escm

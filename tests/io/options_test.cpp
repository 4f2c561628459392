#include "core/data/option_table.h"
#include "core/io/command_line.h"
#include "core/io/demo/motion_demo.h"
#include "tests/io/io_fixture.h"

namespace escm {
namespace {

TEST(OptionTable, AnyTextIsRefusedOrReadsBackTheSame) {
  Random random(3);
  int accepted = 0;
  for (const OptionSpec& option : optionTable()) {
    for (int trial = 0; trial < 400; ++trial) {
      constexpr std::array kSeeds{"12", "-10.5,60", "2004-03", "1e-3", "auto", "a, b"};
      const std::string text = test::mutated(kSeeds[trial % kSeeds.size()], random, "019-+.,e naif\\");
      Options options;
      try {
        option.set(options, text);
      } catch (const UsageError&) {
        ASSERT_EQ(options, Options()) << option.name << ' ' << text;
        continue;
      }
      Options again;
      option.set(again, option.get(options));
      ASSERT_EQ(again, options) << option.name << ' ' << text;
      ++accepted;
    }
  }
  EXPECT_GT(accepted, 1000);
}

TEST(OptionTable, ANameInAListMayHoldAComma) {
  Options options;
  optionNamed("variables").set(options, R"(depth\, m, a\b)");
  EXPECT_THAT(options.selection.variables, testing::ElementsAre("depth, m", R"(a\b)"));
}

TEST(CommandLine, QuotesWhatAShellWouldChange) {
  Options options;
  options.selection.latitude = {-55, -25};
  options.clusters = kAutoClusters;
  EXPECT_EQ(runCommandLine({"it's here.nc", "demo:motion?objects=3", "-a.nc"}, options),
            R"(escm run 'it'\''s here.nc' 'demo:motion?objects=3' ./-a.nc --lat=-55,-25 --clusters auto)");
}

TEST(MotionDemo, SettingsTravelInTheName) {
  EXPECT_EQ(motionSceneName({}), "demo:motion");
  const MotionScene scene{.objects = 3, .noise = 0.7, .change = true, .density = 2, .seed = 5};
  EXPECT_EQ(motionSceneNamed(motionSceneName(scene)), scene);
  EXPECT_FALSE(motionSceneNamed("demo:ocean"));
  for (const char* wrong :
       {"demo:motion?objects=7", "demo:motion?noise=nan", "demo:motion?colour=1", "demo:motion?"}) {
    EXPECT_THROW(motionSceneNamed(wrong), UsageError) << wrong;
  }
}

TEST(MotionDemo, EveryObjectStaysInThePicture) {
  const Dataset scene = loadDataset({motionSceneName({.objects = MotionScene::kMostObjects})});
  test::expectSound(scene);
  EXPECT_TRUE(scene.simulated);
  EXPECT_EQ(trueClassCount(scene), MotionScene::kMostObjects);
  for (const Matrix& step : scene.steps) {
    ASSERT_GT(step.minCoeff(), 0);
    ASSERT_LT(step.row(0).maxCoeff(), scene.as<TrackGeometry>().width);
    ASSERT_LT(step.row(1).maxCoeff(), scene.as<TrackGeometry>().height);
  }
}

TEST(MotionDemo, TheCrateChangesClassHalfWay) {
  const Dataset scene = loadDataset({"demo:motion?change=1"});
  ASSERT_EQ(std::ssize(scene.truth), scene.stepCount());
  EXPECT_EQ(scene.truthNames[scene.truth[scene.stepCount() / 2 - 1].back()], "lorry");
  EXPECT_EQ(scene.truthNames[scene.truth[scene.stepCount() / 2].back()], "village");
}

}  // namespace
}  // namespace escm

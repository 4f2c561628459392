#include "core/methods/model_file.h"

#include <gmock/gmock.h>

#include "core/base/random.h"
#include "core/kinds/tracks/random_scene.h"
#include "core/run/run.h"
#include "core/run/train.h"
#include "tests/core/samples.h"
#include "tests/support/files.h"

namespace escm {
namespace {

using testing::HasSubstr;

Dataset modelData(int pointsEach = 12, int features = 3) {
  return test::driftingBlobs(2, pointsEach, features, 3, 1);
}

TEST(ModelFile, GivesTheRunThatTrainedIt) {
  const test::ScratchFolder folder;
  for (const char* preset : {"tuned", "paper"}) {
    const Result trained = run(modelData(), test::optionsOf({{"preset", preset}}), {}, {.keepModel = true});
    saveModel(folder / "network", *trained.model);
    const Result applied = run(modelData(), {}, {}, {loadModel(folder / "network")});
    EXPECT_TRUE(applied.loss.empty());
    EXPECT_EQ(applied.used.preset, trained.used.preset);
    EXPECT_EQ(test::labelsOf(applied), test::labelsOf(trained));
    EXPECT_TRUE(applied.snapshots[2].coefficients.isApprox(trained.snapshots[2].coefficients, 0));
  }
}

TEST(ModelFile, VersionOneStillOpens) {
  for (const char* name : {"tuned-v1.escm-model", "paper-v1.escm-model"}) {
    const auto model = loadModel(std::filesystem::path(ESCM_CORE_FIXTURES) / name);
    const Result result = run(test::turningSubspaces(2, 15, 12, 3, 1),
                              test::optionsOf({{"structure", "subspaces"}}), {}, {model});
    EXPECT_EQ(result.score->error, 0) << name;
    EXPECT_GT(result.snapshots[0].coefficients.norm(), 1) << name;
  }
}

TEST(ModelFile, RefusesDataThatDoesNotFit) {
  const std::vector<Dataset> sequences{modelData(10), modelData(14)};
  const RunExtras extras{train(sequences, test::optionsOf({{"structure", "compact"}, {"preset", "paper"}}))};
  const auto outcome = [&](const Dataset& data) {
    return test::errorOf([&] { run(data, test::optionsOf({{"structure", "compact"}}), {}, extras); });
  };
  EXPECT_EQ(outcome(modelData(12)), "");
  EXPECT_THAT(outcome(modelData(15)), HasSubstr("20 to 28 points, and this data has 30"));
  EXPECT_THAT(outcome(modelData(9)), HasSubstr("this data has 18"));
  EXPECT_THAT(outcome(modelData(12, 5)), HasSubstr("features"));
}

TEST(ModelFile, ALinkNetworkOfVersionTwoTakesAnyDataOfItsKind) {
  const auto model = loadModel(std::filesystem::path(ESCM_CORE_FIXTURES) / "table-v2.escm-model");
  EXPECT_EQ(run(test::driftingBlobs(5, 31, 7, 9, 4), {}, {}, {model}).score->error, 0);
  EXPECT_THAT(test::errorOf([&] { run(randomScene(1), {}, {}, {model}); }),
              HasSubstr("takes any grid or table"));
}

TEST(ModelFile, NoticesEveryDamage) {
  const test::ScratchFolder folder;
  Random random(1);
  for (int trial = 0; trial < 600; ++trial) {
    const std::string whole = test::readBytes(std::filesystem::path(ESCM_CORE_FIXTURES) /
                                              (trial < 300 ? "tuned-v1.escm-model" : "table-v2.escm-model"));
    std::string bytes = whole;
    const int place = random.below(trial % 2 == 0 ? 36 : static_cast<int>(whole.size()));
    if (trial % 3 == 0) {
      bytes.resize(place);
    } else {
      bytes[place] = static_cast<char>(bytes[place] ^ (1 + random.below(255)));
    }
    test::writeBytes(folder / "damaged", bytes);
    EXPECT_THAT(test::errorOf([&] { loadModel(folder / "damaged"); }), HasSubstr("damaged"))
        << "byte " << place;
  }
}

}  // namespace
}  // namespace escm

#include <gmock/gmock.h>

#include <numeric>
#include <ranges>

#include "core/base/random.h"
#include "core/cluster/odds_cut.h"
#include "core/cluster/scores.h"
#include "core/io/load.h"
#include "core/kinds/tracks/built_in.h"
#include "core/kinds/tracks/random_scene.h"
#include "core/methods/link/link_record.h"
#include "core/methods/model.h"
#include "core/run/experiments.h"
#include "core/run/run.h"
#include "core/run/train.h"
#include "tests/core/samples.h"

namespace escm {
namespace {

using test::optionsOf;

/// The built-in network never saw seeds this high.
std::vector<Dataset> unseenScenes(int count) {
  std::vector<Dataset> scenes(count);
  for (int i = 0; i < count; ++i) scenes[i] = randomScene(500000 + i);
  return scenes;
}

double meanError(std::span<const Dataset> scenes, const Experiment& experiment) {
  double sum = 0;
  for (const SequenceScore& scene : scoreSequences(scenes, experiment, {})) sum += scene.score.error;
  return sum / static_cast<double>(scenes.size());
}

std::shared_ptr<const Model> builtInWith(const std::function<void(LinkNetwork&)>& change) {
  LinkNetwork network = builtInNetwork();
  change(network);
  return std::make_shared<Model>(network);
}

TEST(LinkNetwork, IsWhatSegmentsTracks) {
  const std::vector<Dataset> scenes = unseenScenes(40);
  const double whole = meanError(scenes, {.noise = 1});
  EXPECT_LT(whole, 0.06);
  const auto blind = builtInWith(
      [](LinkNetwork& network) { network.layerOf(network.weights, LinkNetwork::Encoder).setZero(); });
  EXPECT_GT(meanError(scenes, {.model = blind, .noise = 1}), 3 * whole);
  EXPECT_GT(meanError(scenes, {.options = optionsOf({{"memory", "off"}}), .noise = 1}), 1.5 * whole);
}

TEST(LinkNetwork, WithMemoryOffNoSnapshotShapesAnother) {
  Dataset scene = loadDataset({"demo:motion?objects=3&noise=2"});
  const auto second = [&](const char* memory) {
    return run(scene, optionsOf({{"memory", memory}})).snapshots[1].coefficients;
  };
  const std::array before{second("off"), second("on")};
  for (int step = 12; step < scene.stepCount(); ++step) scene.steps[step].rowwise().reverseInPlace();
  EXPECT_TRUE(second("off").isApprox(before[0], 0));
  EXPECT_FALSE(second("on").isApprox(before[1], 1e-3F));
}

/// Groups that overlap, and from which a point now and then moves to another.
Dataset restlessGroups() {
  Dataset table = test::driftingBlobs(3, 100, 6, 12, 1);
  Random random(1);
  Labels labels = table.truth[0];
  table.truth.clear();
  for (Matrix& step : table.steps) {
    for (int point = 0; point < table.pointCount(); ++point) {
      if (random.uniform() < 0.05F) labels[point] = random.below(3);
      for (int feature = 0; feature < 6; ++feature)
        step(feature, point) = random.normal() + (feature % 3 == labels[point] ? 1.8F : 0);
    }
    table.truth.push_back(labels);
  }
  return table;
}

TEST(LinkNetwork, TrainingOnATableLowersItsLossAndItsError) {
  const Dataset table = restlessGroups();
  const auto errorWith = [&](std::string_view name, std::string_view value) {
    return run(table, optionsOf({{"structure", "compact"}, {name, value}})).score->error;
  };
  const Result trained = run(table, optionsOf({{"structure", "compact"}}));
  EXPECT_LT(trained.score->error, 0.8 * errorWith("epochs", "0"));
  EXPECT_LT(trained.score->error, 0.5 * errorWith("memory", "off"));
  const auto sum = [](std::span<const LossTerms> losses) {
    return std::transform_reduce(losses.begin(), losses.end(), 0.0, std::plus(),
                                 std::mem_fn(&LossTerms::total));
  };
  EXPECT_LT(sum(std::span(trained.loss).last(40)) / 40, sum(std::span(trained.loss).first(10)) / 10);
}

TEST(LinkNetwork, TakesNoiseOutOfAGridAndLeavesACleanOneAlone) {
  Dataset clean =
      loadDataset({"demo:ocean"},
                  optionsOf({{"lon", "0,25"}, {"to", "2005-08"}, {"variables", "temperature"}}).selection);
  Dataset noisy = clean;
  Random random(1);
  // Water that is warmer to the north, with a wave that travels east.
  for (int step = 0; step < clean.stepCount(); ++step) {
    for (int point = 0; point < clean.pointCount(); ++point) {
      const auto [row, column] = clean.as<GridGeometry>().cells[point];
      clean.steps[step](point) =
          0.5F * static_cast<float>(row) + std::sin(0.2F * static_cast<float>(column - step));
      noisy.steps[step](point) = clean.steps[step](point) + random.normal();
    }
  }
  const auto labelsBy = [](const Dataset& grid, const char* method) {
    return test::labelsOf(run(grid, optionsOf({{"method", method}, {"window", "1"}}))) | std::views::join;
  };
  const auto unlike = [&, truth = std::ranges::to<Labels>(labelsBy(clean, "kmeans"))](const Dataset& grid,
                                                                                      const char* method) {
    return score(std::ranges::to<Labels>(labelsBy(grid, method)), truth)->error;
  };
  EXPECT_LT(unlike(clean, "lstm-escm"), 0.03);
  EXPECT_LT(unlike(noisy, "lstm-escm"), 0.5 * unlike(noisy, "kmeans"));
}

TEST(LinkNetwork, LearnsFromLabelsAndThenTakesAnyTracks) {
  const std::vector<Dataset> scenes = unseenScenes(12);
  const std::vector<Dataset> others = unseenScenes(30);
  const auto errorAfter = [&](const char* epochs) {
    return meanError(std::span(others).subspan(12),
                     {.model = train(scenes, optionsOf({{"epochs", epochs}}), {}, true)});
  };
  EXPECT_LT(errorAfter("3"), 0.5 * errorAfter("0"));
}

TEST(LinkNetwork, IsTaughtFromTheBuiltInWeightsAtAnyThreadCount) {
  const Dataset scene = loadDataset({"demo:motion?objects=2&density=0.5"});
  const auto taught = [&](const char* threads) {
    return std::get<LinkNetwork>(
               train({&scene, 1}, optionsOf({{"epochs", "1"}, {"threads", threads}}))->network)
        .weights;
  };
  const Vector weights = taught("1");
  EXPECT_EQ(weights, taught("2"));
  const float moved = (weights - builtInNetwork().weights).norm() / weights.norm();
  EXPECT_THAT(moved, testing::AllOf(testing::Gt(0), testing::Lt(0.2)));
}

TEST(LinkNetwork, AFollowedLinkIsTheOneThatTheRunWrote) {
  const Dataset scene = loadDataset({"demo:motion?change=1"});
  for (const char* mode : {"smooth", "online"}) {
    const Result result = run(scene, optionsOf({{"mode", mode}}), {}, {.keepLinks = true});
    const int point = scene.pointCount() - 1;
    const Vector written = result.snapshots[2].coefficients.col(point);
    Vector chances = Vector::Zero(written.size());
    for (int other = 0; other < scene.pointCount(); ++other) {
      const LinkMoment moment = followLink(*result.links, point, other)[2];
      if (moment.candidate) chances[other] = moment.chance;
    }
    chances = (chances.array() > 0.01F * chances.maxCoeff()).select(chances, 0);
    EXPECT_TRUE(written.isApprox(chances / chances.sum(), 1e-4F)) << mode;
  }
}

TEST(OddsCut, HoldsALooseBodyTogetherAndFindsASmallOne) {
  // Two halves of 60 points are barely linked, but never repel. Ten more repel all the rest.
  constexpr int kPoints = 130;
  Matrix logOdds = Matrix::Zero(kPoints, kPoints);
  Labels truth(kPoints);
  Random random(1);
  for (int point = 0; point < kPoints; ++point) {
    truth[point] = point / 120;
    for (int link = 0; link < 30; ++link) {
      const int other = link < 10
                            ? std::min(point / 60 * 60 + random.below(point < 120 ? 60 : 10), kPoints - 1)
                            : random.below(kPoints);
      const bool near = other / 60 == point / 60;
      if (other != point)
        logOdds(other, point) = near ? 6 : (other / 120 == point / 120 ? 0.5F : (link == 10 ? 3 : -3));
    }
  }
  EXPECT_EQ(score(OddsCut(logOdds.sparseView(), 2, {}).partition().labels, truth)->error, 0);
  EXPECT_EQ(OddsCut(logOdds.sparseView(), 8, {}).likeliestCount(), 2);
}

}  // namespace
}  // namespace escm

#include <gmock/gmock.h>

#include <random>

#include "core/cluster/mixture.h"
#include "core/cluster/scores.h"
#include "core/cluster/trend.h"
#include "core/io/export.h"
#include "core/io/load.h"
#include "core/kinds/ocean/census.h"
#include "core/kinds/ocean/class_trends.h"
#include "core/kinds/ocean/water_masses.h"
#include "core/run/run.h"
#include "tests/core/samples.h"
#include "tests/support/files.h"

namespace escm {
namespace {

using test::optionsOf;
using testing::HasSubstr;

Dataset partOfDemo(const Options& options = optionsOf({{"lon", "0,30"}})) {
  return loadDataset({"demo:ocean"}, options.selection);
}

double shareAlike(const Labels& first, const Labels& second) {
  return static_cast<double>(contingency(first, second).trace()) / static_cast<double>(first.size());
}

double growthOfFirstClass(const Result& result) {
  return static_cast<double>(std::ranges::count(result.snapshots.back().labels, 0)) /
         static_cast<double>(std::ranges::count(result.snapshots.front().labels, 0));
}

TEST(FixedClasses, WarmingGrowsTheWarmClassUnlessClassesAreMadeByWindow) {
  Dataset ocean = partOfDemo(optionsOf({{"variables", "temperature"}, {"lon", "0,30"}}));
  const Matrix still = ocean.steps.front();
  for (int step = 0; step < ocean.stepCount(); ++step)
    ocean.steps[step] = still.array() + 2.0F * static_cast<float>(step) / ocean.stepCount();
  for (const char* method : {"lstm-escm", "cesm", "kmeans"})
    EXPECT_GT(growthOfFirstClass(run(ocean, optionsOf({{"method", method}}))), 1.5) << method;
  EXPECT_NEAR(growthOfFirstClass(run(ocean, optionsOf({{"method", "kmeans"}, {"classes", "per-window"}}))), 1,
              0.1);
}

TEST(FixedClasses, OnlineAndHeldOutRunsUseNothingLater) {
  const Dataset ocean = partOfDemo();
  Dataset altered = ocean;
  for (int step = 120; step < altered.stepCount(); ++step) altered.steps[step].row(0) *= 3;
  for (const Options& options : {optionsOf({{"mode", "online"}}), optionsOf({{"holdout", "1"}}),
                                 optionsOf({{"mode", "online"}, {"method", "gmm"}}),
                                 optionsOf({{"mode", "online"}, {"find", "regions"}})}) {
    std::vector<Labels> before = test::labelsOf(run(ocean, options));
    std::vector<Labels> after = test::labelsOf(run(altered, options));
    before.pop_back();
    after.pop_back();
    EXPECT_EQ(before, after);
  }
}

TEST(FixedClasses, SavedOnesApplyToAPartAndDoubtStrangeWater) {
  const test::ScratchFolder folder;
  const std::string file = folder / "classes.nc";
  const Dataset whole = partOfDemo();
  for (const char* method : {"lstm-escm", "gmm"}) {
    const Result fitted = run(whole, optionsOf({{"method", method}}));
    writeResult(file, whole, fitted);
    const Options options = optionsOf(
        {{"lon", "0,30"}, {"from", "2012-01"}, {"window", "24"}, {"method", method}, {"classes", file}});
    Dataset part = partOfDemo(options);
    const SnapshotResult applied = run(part, options).snapshots[1];
    EXPECT_GE(shareAlike(applied.labels, fitted.snapshots[5].labels), 0.97) << method;
    EXPECT_GT(applied.confidence.mean(), 0.5) << method;
    for (Matrix& step : part.steps) step.row(0).array() += 20;
    EXPECT_LT(run(part, options).snapshots[1].confidence.maxCoeff(), 0.1) << method;
  }
  const Options lacking = optionsOf({{"variables", "temperature"}, {"classes", file}});
  EXPECT_THAT(test::errorOf([&] { run(partOfDemo(lacking), lacking); }), HasSubstr("need Salinity"));
}

TEST(FixedClasses, TheGraphDecidesOnlyCellsNearABoundary) {
  const Dataset ocean = partOfDemo();
  const Result linked = run(ocean, {});
  const Result plain = run(ocean, optionsOf({{"method", "kmeans"}}));
  EXPECT_NE(test::labelsOf(linked), test::labelsOf(plain));
  for (std::size_t t = 0; t < plain.snapshots.size(); ++t) {
    const SnapshotResult& alone = plain.snapshots[t];
    for (int cell = 0; cell < ocean.pointCount(); ++cell)
      EXPECT_TRUE(linked.snapshots[t].labels[cell] == alone.labels[cell] || alone.confidence[cell] < 0.5);
  }
}

TEST(FixedClasses, ASeasonHasWholeYearsForWindows) {
  const Dataset summers = partOfDemo(optionsOf({{"lon", "0,30"}, {"months", "6,7,8"}, {"to", "2006-12"}}));
  ASSERT_EQ(summers.stepCount(), 9);
  const Result result = run(summers, optionsOf({{"method", "kmeans"}}));
  ASSERT_EQ(result.snapshots.size(), 3U);
  EXPECT_EQ(summers.as<GridGeometry>().dates[result.snapshots[1].steps.first].month, 6);
}

TEST(FixedClasses, LevelsCountByThickness) {
  Dataset ocean = partOfDemo(optionsOf({{"variables", "temperature"}, {"lon", "0,30"}, {"level", "0:2000"}}));
  // Water whose value is its depth has the mean depth for its mean, however the levels crowd near the
  // surface.
  for (Matrix& step : ocean.steps) {
    for (int channel = 0; channel < step.rows(); ++channel)
      step.row(channel).setConstant(static_cast<float>(ocean.channels[channel].level.value_or(0)));
  }
  SnapshotResult all;
  all.steps = {0, 12};
  all.labels.assign(ocean.pointCount(), 0);
  const CensusEntry entry = takeCensus(ocean, {&all, 1}, 1)[0][0];
  EXPECT_NEAR(meanProperties(ocean).front().of(entry), 1000, 30);
  EXPECT_NEAR(entry.volume / entry.area, 2, 0.01);
}

TEST(FixedClasses, NoClassOfTheRealOceanIsNamedAfterAFarSea) {
  ESCM_NEEDS_REAL_DATA();
  const Dataset ocean = loadDataset({test::realData("ocean/levitus94_monthly_ts_4deg.nc")});
  const Result result = run(ocean, optionsOf({{"clusters", "8"}}));
  const std::vector<NameSuggestion> names = suggestNames(ocean, result);
  const GridGeometry& grid = ocean.as<GridGeometry>();
  for (int point = 0; point < ocean.pointCount(); ++point) {
    const auto [row, column] = grid.cells[point];
    const double longitude = longitudeNear(grid.longitude(row, column), 0);
    const std::string& name = names.at(result.snapshots[0].labels[point]).name;
    if (grid.latitude(row, column) < 10) continue;
    EXPECT_THAT(name, testing::Not(HasSubstr(longitude < 30 ? "Red Sea" : "Mediterranean")));
  }
}

TEST(Regions, AreThePlantedOnesWhateverTheMeansAndSeasons) {
  Dataset ocean = partOfDemo(optionsOf({{"variables", "temperature"}, {"lon", "0,30"}}));
  std::mt19937 engine(1);
  std::normal_distribution<float> normal;
  Labels planted(ocean.pointCount());
  for (int point = 0; point < ocean.pointCount(); ++point)
    planted[point] = ocean.as<GridGeometry>().cells[point].column / 4 % 3;
  for (int step = 0; step < ocean.stepCount(); ++step) {
    const std::array modes{normal(engine), normal(engine), normal(engine)};
    for (int point = 0; point < ocean.pointCount(); ++point) {
      const auto season = static_cast<float>(10 * std::sin((step + point) * std::numbers::pi / 6));
      ocean.steps[step](0, point) =
          static_cast<float>(point % 7 * 5) + season + modes.at(planted[point]) + 0.5F * normal(engine);
    }
  }
  const Result result = run(ocean, optionsOf({{"find", "regions"}, {"clusters", "3"}}));
  for (const SnapshotResult& snapshot : result.snapshots)
    EXPECT_LT(score(snapshot.labels, planted).value_or(Score{1}).error, 0.02);
  // The mode's share of the variance is 1 / 1.25.
  EXPECT_NEAR(result.explainsNext.value_or(0), 0.8, 0.05);
}

TEST(Mixture, RecoversTheGaussiansThatMadeThePoints) {
  constexpr int kPoints = 20000;
  std::mt19937 engine(2);
  std::normal_distribution<float> normal;
  WeightedPoints data{Matrix(2, kPoints), Vector::Ones(kPoints)};
  for (int point = 0; point < kPoints; ++point) {
    const Eigen::Vector2f noise{normal(engine), normal(engine)};
    const bool narrow = point % 2 == 0;
    data.points.col(point) = narrow ? Eigen::Vector2f(2 + 0.5F * noise[0], 0.5F * noise[1])
                                    : Eigen::Vector2f(noise[0] - 2, noise.sum());
    data.weights[point] = narrow ? 3 : 1;
  }
  const Classes mixture = fitMixture(data, 2, 0, {});
  const int narrow = mixture.centres(0, 0) > 0 ? 0 : 1;
  EXPECT_NEAR(mixture.shares[narrow], 0.75, 0.01);
  EXPECT_LT((mixture.centres.col(narrow) - Eigen::Vector2f(2, 0)).norm(), 0.03);
  EXPECT_LT((mixture.covariances.col(narrow) - Eigen::Vector4f(0.25, 0, 0, 0.25)).norm(), 0.03);
  EXPECT_LT((mixture.covariances.col(1 - narrow) - Eigen::Vector4f(1, 1, 1, 2)).norm(), 0.15);
  data.weights.setOnes();
  const auto criterion = [&](int count) {
    return informationCriterion(fitMixture(data, count, 0, {}), data);
  };
  EXPECT_LT(criterion(2), std::min(criterion(1), criterion(3)));
}

TEST(Trend, StudentsDistributionMatchesThePublishedTable) {
  for (const auto& [degrees, t] : {std::pair(1, 12.706), {2, 4.303}, {5, 2.571}, {30, 2.042}})
    EXPECT_NEAR(studentWithin(t, degrees), 0.95, 1e-4);
}

TEST(Trend, AboutOneInTwentyIsFoundInRedNoise) {
  constexpr int kSeries = 1000;
  std::mt19937 engine(3);
  std::normal_distribution<double> normal;
  double meanRate = 0;
  for (const int length : {8, 25, 60}) {
    for (const double memory : {0.0, 0.4, 0.7}) {
      double rate = 0;
      for (int series = 0; series < kSeries; ++series) {
        Eigen::ArrayXd values(length);
        double last = normal(engine) / std::sqrt(1 - memory * memory);
        for (double& value : values) value = last = memory * last + normal(engine);
        if (trendOf(Eigen::ArrayXd::LinSpaced(length, 1, length), values).significant())
          rate += 1.0 / kSeries;
      }
      std::cout << length << " windows, autocorrelation " << memory << ": " << 100 * rate << " %\n";
      EXPECT_LT(rate, 0.12);
      meanRate += rate / 9;
    }
  }
  EXPECT_NEAR(meanRate, 0.05, 0.015);
}

TEST(Trend, TheSimulatedDriftIsInsideItsInterval) {
  const Dataset ocean = loadDataset({"demo:ocean"});
  const ClassTrends trends = classTrends(ocean, run(ocean, {}));
  const Trend edge =
      std::ranges::find(trends.measures, "Northern boundary", &TrendingMeasure::name)->trends.back();
  EXPECT_TRUE(edge.significant());
  // 4 degrees in 13 years.
  EXPECT_NEAR(edge.slope, -4 / 1.3, std::max(edge.margin, 0.5));
}

}  // namespace
}  // namespace escm

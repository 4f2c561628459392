#include <gmock/gmock.h>

#include "core/io/benchmark.h"
#include "core/io/load.h"
#include "core/run/experiments.h"
#include "core/run/run.h"
#include "tests/core/samples.h"
#include "tests/support/files.h"

namespace escm {
namespace {

std::vector<Dataset> realSequences(std::string_view folder, std::string_view prefix = {}) {
  std::vector<Dataset> sequences;
  for (const auto& path : labelledSequences(test::realData(folder))) {
    if (path.filename().native().starts_with(prefix)) sequences.push_back(loadDataset({path}));
  }
  return sequences;
}

double meanPercent(std::span<const Dataset> sequences, const Experiment& experiment) {
  double sum = 0;
  for (const SequenceScore& sequence : scoreSequences(sequences, experiment, {})) sum += sequence.score.error;
  return 100 * sum / static_cast<double>(sequences.size());
}

TEST(RealAccuracy, Hopkins155) {
  ESCM_NEEDS_REAL_DATA();
  const std::vector<Dataset> sequences = realSequences("hopkins155");
  ASSERT_EQ(sequences.size(), 155U);
  EXPECT_LE(meanPercent(sequences, {}), 0.6);
  EXPECT_LE(meanPercent(sequences, {test::optionsOf({{"mode", "online"}})}), 1.0);
  EXPECT_LE(meanPercent(sequences, {.traded = 0.3}), 1.0);
  EXPECT_LE(meanPercent(sequences, {.noise = 2}), 4);
  const double noisy = meanPercent(sequences, {.noise = 1});
  EXPECT_LE(noisy, 2.5);
  EXPECT_LE(meanPercent(sequences, {.options = test::optionsOf({{"window", "10"}}), .noise = 1}), 2.5);
  EXPECT_GE(meanPercent(sequences, {.options = test::optionsOf({{"memory", "off"}}), .noise = 1}), 2 * noisy);
}

TEST(RealAccuracy, TracksWithGaps) {
  ESCM_NEEDS_REAL_DATA();
  EXPECT_LE(meanPercent(realSequences("tracks/mtpv62", "MTPV_data"), {}), 0.43);
  EXPECT_LE(meanPercent(realSequences("tracks/kt3dmoseg"), {}), 6);
}

TEST(RealAccuracy, GapminderFollowsTheContinents) {
  ESCM_NEEDS_REAL_DATA();
  Options options = test::optionsOf({{"label-column", "continent"}});
  const Dataset countries = loadDataset({test::realData("tables/gapminder.tsv")}, options.selection);
  const Result result = run(countries, options);
  EXPECT_EQ(result.used.structure, Structure::Compact);
  for (const SnapshotResult& snapshot : result.snapshots)
    EXPECT_THAT(snapshot.labels, testing::AllOf(testing::SizeIs(142), testing::Each(testing::Ge(0))));
  options.method = "kmeans";
  // Seeds differ by this much.
  EXPECT_GE(result.score->nmi, std::max(run(countries, options).score->nmi - 0.01, 0.325));
}

TEST(RealAccuracy, BothMethodsAndPresetsOnCars1) {
  ESCM_NEEDS_REAL_DATA();
  const Dataset cars = loadDataset({test::realData("hopkins155/cars1")});
  for (const char* method : {"lstm-escm", "cesm"}) {
    for (const char* preset : {"tuned", "paper"}) {
      EXPECT_LE(run(cars, test::optionsOf({{"method", method}, {"preset", preset}})).score->error, 0.05)
          << method << preset;
    }
  }
}

}  // namespace
}  // namespace escm

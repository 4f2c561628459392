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
  EXPECT_LE(meanPercent(sequences, {}), 1.3);
  EXPECT_LE(meanPercent(sequences, {test::optionsOf({{"mode", "online"}})}), 2.0);
  EXPECT_LE(meanPercent(sequences, {.traded = 0.3}), 2.0);
}

TEST(RealAccuracy, TracksWithGaps) {
  ESCM_NEEDS_REAL_DATA();
  EXPECT_LE(meanPercent(realSequences("tracks/mtpv62", "MTPV_data"), {}), 3);
  EXPECT_LE(meanPercent(realSequences("tracks/kt3dmoseg"), {}), 20);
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
  EXPECT_GE(result.score->nmi, std::max(run(countries, options).score->nmi, 0.33));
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

#include <gmock/gmock.h>

#include <numeric>

#include "core/base/random.h"
#include "core/io/load.h"
#include "core/run/run.h"
#include "tests/core/samples.h"

namespace escm {
namespace {

using test::labelsOf;

/// A kind of data, a method and a preset.
class Invariance : public testing::TestWithParam<std::tuple<std::string, std::string, std::string>> {
 protected:
  Invariance() {
    const auto& [kind, method, preset] = GetParam();
    options_ = test::optionsOf({{"method", method}, {"preset", preset}, {"clusters", "3"}, {"seed", "4"}});
    if (preset == "paper") {
      options_.hidden = 8;
      options_.epochs = 20;
    }
    if (kind == "tracks")
      dataset_ = test::withGaps(loadDataset({"demo:motion?objects=3&density=0.5"}), 0.3F, 1);
    if (kind == "table") dataset_ = test::driftingBlobs(3, 50, 4, 5, 2);
    if (kind == "grid")
      dataset_ =
          loadDataset({"demo:ocean"}, test::optionsOf({{"lat", "-50,-38"}, {"lon", "10,30"}}).selection);
  }

  Dataset dataset_;
  Options options_;
};

TEST_P(Invariance, ToPointOrder) {
  std::vector<int> order(dataset_.pointCount());
  std::iota(order.begin(), order.end(), 0);
  Random random(3);
  for (int i = dataset_.pointCount() - 1; i > 0; --i) std::swap(order[i], order[random.below(i + 1)]);
  const auto shuffle = [&](auto& values) {
    const auto before = values;
    for (std::size_t i = 0; i < order.size(); ++i) values[i] = before[order[i]];
  };
  std::vector<Labels> expected = labelsOf(run(dataset_, options_));
  for (Labels& labels : expected) shuffle(labels);
  for (Matrix& step : dataset_.steps) step = step(Eigen::all, order).eval();
  if (auto* grid = std::get_if<GridGeometry>(&dataset_.geometry)) shuffle(grid->cells);
  EXPECT_EQ(labelsOf(run(dataset_, options_)), expected);
}

TEST_P(Invariance, ToThreadCountTrueLabelsAndName) {
  const Result expected = run(dataset_, options_);
  options_.threads = 1;
  dataset_.truth.clear();
  dataset_.name = "another";
  const Result found = run(dataset_, options_);
  EXPECT_EQ(labelsOf(found), labelsOf(expected));
  EXPECT_TRUE(found.snapshots.back().coefficients.isApprox(expected.snapshots.back().coefficients, 0));
}

TEST_P(Invariance, ToScale) {
  if (dataset_.is<GridGeometry>()) {
    // Rescaled water has another density, and so may be numbered differently.
    for (Channel& channel : dataset_.channels) channel.quantity = Quantity::Other;
  }
  const std::vector<Labels> expected = labelsOf(run(dataset_, options_));
  for (const float factor : {0x1p-30F, 0x1p50F}) {
    Dataset scaled = dataset_;
    for (Matrix& step : scaled.steps) step *= factor;
    if (auto* tracks = std::get_if<TrackGeometry>(&scaled.geometry))
      tracks->normalisation.leftCols<2>() /= factor;
    EXPECT_EQ(labelsOf(run(scaled, options_)), expected) << factor;
  }
}

TEST_P(Invariance, OnlineToWhatComesLater) {
  options_.mode = Mode::Online;
  const Result whole = run(dataset_, options_);
  options_.window = whole.used.window;
  dataset_.steps.resize(whole.snapshots[2].steps.end());
  std::vector<Labels> expected = labelsOf(whole);
  expected.resize(3);
  EXPECT_EQ(labelsOf(run(dataset_, options_)), expected);
}

TEST_P(Invariance, OfTrainingToHeldOutSnapshots) {
  options_.holdout = 2;
  const Result whole = run(dataset_, options_);
  std::vector<Labels> expected = labelsOf(whole);
  expected.resize(expected.size() - 2);
  EXPECT_FALSE(whole.snapshots[expected.size() - 1].heldOut);
  EXPECT_TRUE(whole.snapshots[expected.size()].heldOut);
  options_.holdout = 0;
  options_.window = whole.used.window;
  dataset_.steps.resize(whole.snapshots[expected.size()].steps.first);
  EXPECT_EQ(labelsOf(run(dataset_, options_)), expected);
}

INSTANTIATE_TEST_SUITE_P(Runs, Invariance,
                         testing::Combine(testing::Values("tracks", "grid", "table"),
                                          testing::Values("lstm-escm", "cesm", "affect"),
                                          testing::Values("tuned", "paper")));

}  // namespace
}  // namespace escm

#include <gmock/gmock.h>

#include <map>

#include "core/cluster/scores.h"
#include "core/io/load.h"
#include "core/run/run.h"
#include "tests/core/samples.h"

namespace escm {
namespace {

constexpr int kColdClass = 3;

/// The share of the variance of each variable's window mean that the classes explain, at worst.
double leastVarianceExplained(const Dataset& ocean, const SnapshotResult& snapshot) {
  double least = 1;
  for (int channel = 0; channel < 2; ++channel) {
    Eigen::ArrayXd values = meanDuring(ocean, channel, snapshot.steps).cast<double>();
    values -= values.mean();
    Eigen::Array4d sums = Eigen::Array4d::Zero();
    Eigen::Array4d counts = sums;
    for (int cell = 0; cell < values.size(); ++cell) {
      sums[snapshot.labels[cell]] += values[cell];
      ++counts[snapshot.labels[cell]];
    }
    least = std::min(least, (sums.square() / counts).sum() / values.square().sum());
  }
  return least;
}

double northernEdge(const GridGeometry& grid, const Labels& labels) {
  std::map<int, double> edges;
  for (std::size_t point = 0; point < labels.size(); ++point) {
    const GridCell cell = grid.cells[point];
    if (labels[point] != kColdClass) continue;
    double& edge = edges.try_emplace(cell.column, -90).first->second;
    edge = std::max(edge, grid.latitude(cell.row, cell.column));
  }
  double mean = 0;
  for (const auto& [column, edge] : edges) mean += edge / static_cast<double>(edges.size());
  return mean;
}

TEST(OceanRun, FindsTheFourWaterMassesAndFollowsTheFront) {
  const Dataset ocean = loadDataset({"demo:ocean"});
  const Result result = run(ocean, {});
  ASSERT_EQ(result.snapshots.size(), 6U);
  for (const SnapshotResult& snapshot : result.snapshots)
    EXPECT_GT(leastVarianceExplained(ocean, snapshot), 0.8);

  // Agulhas water, Antarctic Intermediate Water, their mixture with the last, and Circumpolar Deep Water.
  constexpr std::array kTemperatures{6.5, 3.0, 3.2, 1.7};
  constexpr std::array kSalinities{34.55, 34.3, 34.47, 34.7};
  const SnapshotResult& first = result.snapshots.front();
  const Eigen::Map<const Eigen::ArrayXi> labels(first.labels.data(), ocean.pointCount());
  for (int label = 0; label < 4; ++label) {
    const Vector share = (labels == label).cast<float>() / (labels == label).count();
    EXPECT_NEAR(share.dot(meanDuring(ocean, 0, first.steps)), kTemperatures[label], 0.4);
    EXPECT_NEAR(share.dot(meanDuring(ocean, 1, first.steps)), kSalinities[label], 0.06);
  }
  const GridGeometry& grid = ocean.as<GridGeometry>();
  EXPECT_NEAR(northernEdge(grid, first.labels) - northernEdge(grid, result.snapshots.back().labels), 3.1, 1);
}

TEST(OceanRun, ClassNumbersHoldAcrossSeedsAndMethods) {
  const Dataset ocean = loadDataset({"demo:ocean"});
  const Result reference = run(ocean, {});
  for (const char* method : {"lstm-escm", "cesm", "affect", "static", "kmeans"}) {
    const Result other = run(ocean, test::optionsOf({{"method", method}, {"seed", "11"}}));
    for (std::size_t t = 0; t < reference.snapshots.size(); ++t) {
      EXPECT_GT(contingency(other.snapshots[t].labels, reference.snapshots[t].labels).trace(),
                0.9 * ocean.pointCount())
          << method;
    }
  }
}

}  // namespace
}  // namespace escm

#include <gmock/gmock.h>

#include <algorithm>
#include <numeric>

#include "core/base/columns.h"
#include "core/base/decompose.h"
#include "core/base/random.h"
#include "core/cluster/matching.h"
#include "core/cluster/partition.h"
#include "core/cluster/scores.h"
#include "core/cluster/spectrum.h"

namespace escm {
namespace {

/// Point i is in block i modulo `blocks`; links between blocks have the given strength.
Matrix blockGraph(int size, int blocks, float between, int seed) {
  Random random(seed);
  Matrix graph = Matrix::Zero(size, size);
  for (int i = 0; i < size; ++i) {
    for (int j = 0; j < i; ++j) {
      if (random.uniform() < 0.4F)
        graph(i, j) = graph(j, i) = random.uniform() * (i % blocks == j % blocks ? 1 : between);
    }
  }
  return graph;
}

Labels blockLabels(int size, int blocks) {
  Labels labels(size);
  for (int i = 0; i < size; ++i) labels[i] = i % blocks;
  return labels;
}

TEST(Spectrum, AgreesWithADenseSolver) {
  for (const int size : {20, 200}) {
    const Matrix links = blockGraph(size, 4, 0.05F, size);
    const Matrix factor = 0.05F * blockGraph(size, 2, 0.5F, 1).topRows(3);
    const Eigen::MatrixXd dense = (links + factor.transpose().lazyProduct(factor)).cast<double>();
    const Eigen::VectorXd scale = dense.rowwise().sum().cwiseSqrt().cwiseInverse();
    const Eigenpairs expected = symmetricEigenpairs(scale.asDiagonal() * dense * scale.asDiagonal());
    const Spectrum found = leadingSpectrum({links.sparseView(), factor}, 4, {});
    for (int i = 0; i < 4; ++i) {
      EXPECT_NEAR(found.values[i], expected.values[i], 1e-4);
      EXPECT_NEAR(std::abs(found.vectors.row(i).cast<double>().dot(expected.vectors.col(i))), 1, 1e-3);
    }
  }
}

TEST(SpectralPartition, FindsEveryPieceOfADisconnectedGraph) {
  for (const int pieces : {2, 7, 30}) {
    const int size = 30 * pieces;
    const Partition partition =
        spectralPartition({blockGraph(size, pieces, 0, 3).sparseView()}, pieces, 0, {});
    EXPECT_EQ(score(partition.labels, blockLabels(size, pieces))->error, 0) << pieces;
    EXPECT_GT(partition.confidence.minCoeff(), 0.9F);
  }
}

TEST(SpectralPartition, NeverSplitsAPieceWhenThereAreMorePiecesThanClusters) {
  const Partition partition = spectralPartition({blockGraph(600, 20, 0, 3).sparseView()}, 3, 0, {});
  for (int point = 20; point < 600; ++point) EXPECT_EQ(partition.labels[point], partition.labels[point % 20]);
}

TEST(SpectralPartition, CanRefuseToSpendAClusterOnStrayPoints) {
  Matrix graph = blockGraph(200, 2, 0.02F, 3);
  graph.topRows(2).setZero();
  graph.leftCols(2).setZero();
  graph(0, 1) = graph(1, 0) = 1;
  graph(0, 2) = graph(2, 0) = graph(1, 3) = graph(3, 1) = 1e-4F;
  EXPECT_GT(score(spectralPartition({graph.sparseView()}, 2, 0, {}).labels, blockLabels(200, 2))->error, 0.4);
  const Partition joined = spectralPartition({graph.sparseView()}, 2, 0, {}, true);
  EXPECT_EQ(score(joined.labels, blockLabels(200, 2))->error, 0);
  EXPECT_EQ(joined.confidence[0], 0);
}

TEST(SpectralPartition, HasNoConfidenceInAGraphWithoutLinks) {
  const Partition partition = spectralPartition({SparseMatrix(100, 100)}, 3, 0, {});
  EXPECT_TRUE(partition.confidence.isZero());
}

TEST(Kmeans, ConfidenceFallsTowardsTheBoundary) {
  const Matrix points{{-10, -10, -10, -10, -2, 2, 10, 10, 10, 10}};
  const Partition partition = kmeansPartition(points, 2, 0, {});
  EXPECT_EQ(score(partition.labels, {0, 0, 0, 0, 0, 1, 1, 1, 1, 1})->error, 0);
  EXPECT_NEAR(partition.confidence[0], 1 - 1.6 / 18.4, 1e-4);
  EXPECT_NEAR(partition.confidence[4], 1 - 6.4 / 10.4, 1e-4);
}

TEST(Assignment, MatchesExhaustiveSearch) {
  Random random(5);
  for (int trial = 0; trial < 100; ++trial) {
    const int rows = 1 + random.below(6);
    const int columns = 1 + random.below(6);
    Eigen::MatrixXd weights(rows, columns);
    for (double& weight : weights.reshaped()) weight = random.below(9);
    const auto total = [&](const std::vector<int>& chosen) {
      double sum = 0;
      for (int row = 0; row < rows; ++row) sum += chosen[row] < columns ? weights(row, chosen[row]) : 0;
      return sum;
    };
    std::vector<int> order(std::max(rows, columns));
    std::iota(order.begin(), order.end(), 0);
    double best = 0;
    do {
      best = std::max(best, total(order));
    } while (std::ranges::next_permutation(order).found);
    std::vector<int> found = bestAssignment(weights);
    EXPECT_EQ(total(found), best);
    std::ranges::sort(found);
    EXPECT_EQ(std::ranges::adjacent_find(found), found.end());
  }
}

TEST(Scores, AgreeWithScikitLearn) {
  // normalized_mutual_info_score([0, 0, 1, 1, 2, 2], [0, 0, 0, 1, 1, 1])
  const auto scored = score({0, 0, 1, 1, 2, 2, kNoLabel, 1}, {0, 0, 0, 1, 1, 1, 0, kNoLabel});
  EXPECT_NEAR(scored->nmi, 0.5158037429793889, 1e-12);
  EXPECT_NEAR(scored->error, 1.0 / 3, 1e-12);
  EXPECT_FALSE(score({0, 1}, {}));
}

TEST(Matching, RenumbersToTheReference) {
  EXPECT_EQ(matchedTo({2, 2, 0, 1, kNoLabel}, {0, 0, 1, kNoLabel, 1}), (Labels{0, 0, 1, 2, kNoLabel}));
}

TEST(Columns, KeepTheStrongestAsSortingWould) {
  Random random(9);
  for (int trial = 0; trial < 200; ++trial) {
    std::vector<Entry> entries(1 + random.below(120));
    for (int row = 0; row < std::ssize(entries); ++row) {
      entries[row] = {row, trial % 2 == 0 ? random.normal() : static_cast<float>(random.below(5) - 2)};
    }
    const int count = 1 + random.below(40);
    std::vector<Entry> expected = entries;
    std::ranges::stable_sort(expected, {}, [](Entry entry) { return -std::abs(entry.value); });
    expected.resize(std::min<std::size_t>(count, expected.size()));
    std::ranges::sort(expected, {}, &Entry::row);
    keepStrongest(entries, count);
    EXPECT_TRUE(std::ranges::equal(entries, expected, {}, &Entry::row, &Entry::row)) << trial;
  }
}

}  // namespace
}  // namespace escm

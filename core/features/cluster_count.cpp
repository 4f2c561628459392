#include "core/features/cluster_count.h"

#include <algorithm>
#include <cmath>

#include "core/base/columns.h"
#include "core/base/parallel.h"
#include "core/cluster/spectrum.h"
#include "core/features/nearness.h"

namespace escm::core {
namespace {

/// Half as many again as the pieces, since clusters that touch make one.
int highestCount(const Snapshot& snapshot, CountRule rule) {
  return rule.most > rule.usual ? std::clamp(3 * pieceCount(snapshot.neighbours) / 2, rule.usual, rule.most)
                                : rule.most;
}

/// Snapshot t's neighbours, with each pair's similarity averaged over the snapshots around it.
SparseMatrix pooledNeighbours(const Problem& problem, int t, int end, const Monitor& monitor) {
  constexpr int kSpan = 5;
  constexpr int kPooled = 48;
  const Snapshot& present = problem.snapshots[t];
  const int first = std::max(0, std::min(t - kSpan / 2, end - kSpan));
  const auto others = std::span(problem.snapshots).subspan(first, std::min(kSpan, end - first));
  std::vector<std::vector<int>> there;
  std::vector<std::vector<int>> here;
  for (const Snapshot& other : others) {
    there.push_back(columnsIn(other, present));
    here.push_back(columnsIn(present, other));
  }
  return buildColumns(present.size(), [&] {
    monitor.checkStop();
    return [&, tally = Tally(present.size())](int point, std::vector<Entry>& entries) mutable {
      for (std::size_t i = 0; i < others.size(); ++i) {
        if (there[i][point] < 0) continue;
        for (SparseMatrix::InnerIterator link(others[i].neighbours, there[i][point]); link; ++link) {
          if (const int other = here[i][link.index()]; other >= 0) tally[other] += link.value();
        }
      }
      tally.moveTo(entries);
      for (Entry& entry : entries) {
        entry.value /= static_cast<float>(std::ranges::count_if(there, [&](const std::vector<int>& columns) {
          return std::min(columns[point], columns[entry.row]) >= 0;
        }));
      }
      keepStrongest(entries, kPooled);
    };
  });
}

/// The cost of cutting the graph into k parts grows with the k-th eigenvalue of its Laplacian, at index k
/// - 1.
Eigen::ArrayXf cutCosts(const Problem& problem, int t, int end, int most, const Monitor& monitor) {
  const Snapshot& snapshot = problem.snapshots[t];
  const SparseMatrix similarity = pooledNeighbours(problem, t, end, monitor);
  const Affinity affinity = affinityAmongNeighbours(SparseMatrix(snapshot.size(), snapshot.size()),
                                                    similarity, snapshot.background);
  // A long spectrum ends among crowded eigenvalues, whose vectors converge slowly and are not needed.
  constexpr int kLongSpectrum = 20;
  const float slack = most > kLongSpectrum ? 0.1F : 0;
  return 1 - leadingSpectrum(affinity, most + 1, monitor, slack).values.array().min(1.0F);
}

float gapAt(const Eigen::ArrayXf& cost, int k, CountRule rule) {
  return std::log((cost[k] + rule.floor) / (cost[k - 1] + rule.floor));
}

}  // namespace

Vector evidenceForCounts(const Problem& problem, CountRule rule, int t, int end, const Monitor& monitor) {
  const Snapshot& snapshot = problem.snapshots[t];
  Vector evidence = Vector::Zero(rule.most + 1);
  const int most = std::min(highestCount(snapshot, rule), snapshot.size() / 3);
  if (most < 2) return evidence;
  const Eigen::ArrayXf cost = cutCosts(problem, t, end, most, monitor);
  for (int k = 2; k <= most; ++k) {
    evidence[k] = gapAt(cost, k, rule) - rule.doubt * std::log(static_cast<float>(k) / 2);
  }
  return evidence;
}

bool fillsContinuum(const Problem& problem, CountRule rule, int clusters, int known, const Monitor& monitor) {
  // Rings and other thin shapes have no gap either, but are cheap to cut apart.
  constexpr float kCheapCut = 0.05F;
  constexpr float kClearGap = 0.7F;
  if (clusters < 2 || clusters > problem.snapshots.front().size() / 3) return false;
  const Eigen::ArrayXf cost = cutCosts(problem, 0, known, clusters, monitor);
  return cost[clusters - 1] > kCheapCut && gapAt(cost, clusters, rule) < kClearGap;
}

ClusterCounter countingByGaps(CountRule rule) {
  return [rule](const Problem& problem, int known, const Monitor& monitor) {
    const int count = static_cast<int>(problem.snapshots.size());
    monitor.report("Choosing the number of clusters");
    Matrix evidence(rule.most + 1, count);
    parallelFor(count, [&](int t) {
      evidence.col(t) = evidenceForCounts(problem, rule, t, std::max(known, t + 1), monitor);
    });
    std::vector<int> counts(count);
    for (int t = 0; t < count; ++t) {
      const Vector sum = evidence.leftCols(std::max(known, t + 1)).rowwise().sum();
      sum.tail(sum.size() - 1).maxCoeff(&counts[t]);
      ++counts[t];
    }
    return counts;
  };
}

}  // namespace escm::core

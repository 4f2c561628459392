#include "core/run/cluster_count.h"

#include <algorithm>
#include <cmath>

#include "core/base/parallel.h"
#include "core/cluster/spectrum.h"
#include "core/features/memory.h"
#include "core/methods/method.h"

namespace escm {

Vector evidenceForCounts(const Problem& problem, CountRule rule, int t, int end, const Monitor& monitor) {
  const Snapshot& snapshot = problem.snapshots[t];
  Vector evidence = Vector::Zero(rule.most + 1);
  const int most = std::min(rule.most, snapshot.size() / 3);
  if (most < 2) return evidence;
  const SparseMatrix similarity = remembered(problem, t, end, monitor);
  const Affinity affinity =
      affinityOf(SparseMatrix(snapshot.size(), snapshot.size()), similarity, snapshot.background);
  // The cost of cutting the graph into k parts grows with the k-th eigenvalue of its Laplacian.
  const Eigen::ArrayXf cost = 1 - leadingSpectrum(affinity, most + 1, monitor).values.array().min(1.0F);
  for (int k = 2; k <= most; ++k) {
    evidence[k] = std::log((cost[k] + rule.floor) / (cost[k - 1] + rule.floor)) -
                  rule.doubt * std::log(static_cast<float>(k) / 2);
  }
  return evidence;
}

std::vector<int> chooseClusterCounts(const Problem& problem, CountRule rule, int known,
                                     const Monitor& monitor) {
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
}

}  // namespace escm

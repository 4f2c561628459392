#include "core/run/assemble.h"

#include <algorithm>
#include <limits>
#include <numeric>

#include "core/base/columns.h"
#include "core/base/parallel.h"
#include "core/cluster/matching.h"
#include "core/cluster/scores.h"

namespace escm::core {
namespace {

/// Largest first, and then by the first member, so that the numbers do not depend on k-means' starts.
std::vector<int> numbersBySize(const Labels& labels) {
  std::vector<std::pair<int, int>> ranks(labels.empty() ? 0 : std::ranges::max(labels) + 1);
  for (int i = static_cast<int>(labels.size()) - 1; i >= 0; --i)
    ranks[labels[i]] = {ranks[labels[i]].first - 1, i};
  std::vector<int> numbers;
  numbers.reserve(ranks.size());
  for (const auto& rank : ranks) {
    numbers.push_back(
        static_cast<int>(std::ranges::count_if(ranks, [&](const auto& other) { return other < rank; })));
  }
  return numbers;
}

SnapshotResult inDatasetOrder(const Problem& problem, const Snapshot& snapshot, SnapshotSolution solution,
                              int points, bool numbered) {
  constexpr float kAbsent = std::numeric_limits<float>::quiet_NaN();
  Partition& partition = solution.partition;
  const std::vector<int> bySize = numbersBySize(partition.labels);
  SnapshotResult result;
  result.labels.assign(points, kNoLabel);
  result.confidence.setConstant(points, kAbsent);
  result.embedding.setConstant(3, points, kAbsent);
  result.spectrum = std::move(partition.spectrum);
  result.alpha = solution.alpha;
  result.logLikelihood = partition.logLikelihood;
  if (partition.probabilities.size() > 0)
    result.probabilities.setZero(partition.probabilities.rows(), points);
  std::vector<int> columns(points, -1);
  for (int column = 0; column < snapshot.size(); ++column) {
    const int point = problem.origin[snapshot.points[column]];
    columns[point] = column;
    result.labels[point] = partition.labels[column];
    result.confidence[point] = partition.confidence[column];
    result.embedding.col(point) = partition.embedding.col(column);
    if (result.probabilities.size() > 0)
      result.probabilities.col(point) = partition.probabilities.col(column);
  }
  if (!numbered) renumber(result, bySize);
  const auto reordered = [&](const SparseMatrix& matrix) {
    return buildColumns(points, [&] {
      return [&, tally = Tally(points)](int point, std::vector<Entry>& entries) mutable {
        if (columns[point] < 0 || matrix.size() == 0) return;
        for (SparseMatrix::InnerIterator entry(matrix, columns[point]); entry; ++entry) {
          tally[problem.origin[snapshot.points[entry.index()]]] = entry.value();
        }
        tally.moveTo(entries);
        keepStrongest(entries, kKeptCoefficients);
      };
    });
  };
  result.coefficients = reordered(solution.coefficients);
  if (partition.withinClusters) result.graph = reordered(partition.graph);
  result.withinClusters = partition.withinClusters;
  return result;
}

/// Each snapshot is matched to the label that each point last had, so that a gap does not break the chain.
void matchThroughTime(Result& result) {
  Labels latest;
  for (SnapshotResult& snapshot : result.snapshots) {
    if (!latest.empty()) renumber(snapshot, numbersLike(snapshot.labels, latest));
    latest.resize(snapshot.labels.size(), kNoLabel);
    for (std::size_t point = 0; point < latest.size(); ++point) {
      if (snapshot.labels[point] != kNoLabel) latest[point] = snapshot.labels[point];
    }
    result.clusters = std::max(result.clusters, std::ranges::max(snapshot.labels) + 1);
  }
}

void noteMissingClusters(Result& result) {
  const int asked = result.used.clusters.value_or(kAutoClusters);
  int most = 0;
  int lacking = 0;
  for (const SnapshotResult& snapshot : result.snapshots) {
    const std::vector<int> sizes = clusterSizes(snapshot.labels, result.clusters);
    const auto found = static_cast<int>(std::ranges::count_if(sizes, [](int size) { return size > 0; }));
    most = std::max(most, found);
    lacking += found > 0 && found < asked ? 1 : 0;
  }
  // Under one definition, a class may well be absent for a time.
  if (result.classes) std::tie(most, lacking) = std::pair(result.clusters, 0);
  if (most < asked) {
    result.notes.push_back(fmt::format(
        "Only {} of the {} clusters asked for could be found: too few points differ from one another.", most,
        asked));
  } else if (lacking > 0) {
    result.notes.push_back(
        fmt::format("In {} of the {} snapshots there are fewer than the {} clusters asked for.", lacking,
                    result.snapshots.size(), asked));
  }
}

void addScores(const Dataset& dataset, Result& result) {
  const int count = static_cast<int>(result.snapshots.size());
  const int firstScored = result.used.holdout > 0 ? count - result.used.holdout : std::min(1, count - 1);
  Score sum;
  int scored = 0;
  for (int t = 0; t < count; ++t) {
    SnapshotResult& snapshot = result.snapshots[t];
    snapshot.score = score(snapshot.labels, truthDuring(dataset, snapshot.steps));
    if (!snapshot.score || t < firstScored) continue;
    sum.error += snapshot.score->error;
    sum.nmi += snapshot.score->nmi;
    ++scored;
  }
  if (scored > 0) result.score = {sum.error / scored, sum.nmi / scored};
}

}  // namespace

Result assemble(const Dataset& dataset, std::span<const StepRange> steps, const Recipe& recipe,
                const Problem& problem, Solution solution) {
  const int count = static_cast<int>(steps.size());
  Result result;
  result.used = recipe.used;
  result.notes = recipe.notes;
  result.notes.insert(result.notes.end(), problem.notes.begin(), problem.notes.end());
  result.loss = std::move(solution.loss);
  result.filters = std::move(solution.filters);
  result.model = std::move(solution.model);
  result.links = std::move(solution.links);
  result.snapshots.resize(count);
  parallelFor(count, [&](int t) {
    SnapshotResult& snapshot = result.snapshots[t];
    snapshot = inDatasetOrder(problem, problem.snapshots[t], std::move(solution.snapshots[t]),
                              dataset.pointCount(), recipe.classes != nullptr);
    snapshot.steps = steps[t];
    snapshot.heldOut = t >= count - recipe.heldOut;
  });
  result.classes = recipe.classes;
  result.ordered = recipe.classes || recipe.numbering;
  if (recipe.classes) {
    result.clusters = recipe.classes->count();
  } else {
    matchThroughTime(result);
    std::vector<int> numbers(result.clusters);
    std::iota(numbers.begin(), numbers.end(), 0);
    if (recipe.numbering)
      numbers = recipe.numbering(dataset, std::span(result.snapshots).first(recipe.known), result.clusters);
    for (SnapshotResult& snapshot : result.snapshots) renumber(snapshot, numbers);
  }
  noteMissingClusters(result);
  addScores(dataset, result);
  if (recipe.judge) recipe.judge(result);
  return result;
}

}  // namespace escm::core

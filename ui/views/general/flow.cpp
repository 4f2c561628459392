#include "ui/views/general/flow.h"

#include <algorithm>
#include <numeric>

namespace escm::ui {
namespace {

/// How many of these points go from each cluster to each.
Eigen::MatrixXi movesOf(const std::vector<int>& points, const Labels& from, const Labels& to, int clusters) {
  Eigen::MatrixXi moves = Eigen::MatrixXi::Zero(clusters, clusters);
  for (const int point : points) {
    if (from[point] != kNoLabel && to[point] != kNoLabel) ++moves(from[point], to[point]);
  }
  return moves;
}

}  // namespace

Flow flowOf(const Result& result, const std::vector<int>& selected) {
  const int clusters = result.clusters;
  std::vector<int> everyPoint(result.snapshots.front().labels.size());
  std::iota(everyPoint.begin(), everyPoint.end(), 0);
  Flow flow;
  // Where the next band leaves each cluster of the snapshot before.
  std::vector<double> leaving;
  for (int index = 0; index < std::ssize(result.snapshots); ++index) {
    const Labels& now = result.snapshots[index].labels;
    const Eigen::VectorXi sizes = movesOf(everyPoint, now, now, clusters).diagonal();
    const Eigen::VectorXi chosen = movesOf(selected, now, now, clusters).diagonal();
    const double gap = 0.16 * sizes.sum() / clusters;
    std::vector<double> tops;
    double top = 0;
    for (int label = 0; label < clusters; ++label) {
      tops.push_back(top);
      if (sizes[label] > 0)
        flow.bands.push_back({index, true, label, label, sizes[label], chosen[label], top, top});
      top += sizes[label] + gap;
    }
    flow.height = std::max(flow.height, top - gap);
    if (index > 0) {
      const Labels& before = result.snapshots[index - 1].labels;
      const Eigen::MatrixXi moves = movesOf(everyPoint, before, now, clusters);
      const Eigen::MatrixXi chosenMoves = movesOf(selected, before, now, clusters);
      std::vector<double> arriving = tops;
      for (int from = 0; from < clusters; ++from) {
        for (int to = 0; to < clusters; ++to) {
          const int count = moves(from, to);
          if (count == 0) continue;
          flow.bands.push_back(
              {index - 1, false, from, to, count, chosenMoves(from, to), leaving[from], arriving[to]});
          leaving[from] += count;
          arriving[to] += count;
        }
      }
    }
    leaving = tops;
  }
  // Later bands are drawn over earlier ones: those that stay, those that move, then bars.
  std::stable_sort(flow.bands.begin(), flow.bands.end(), [](const Band& a, const Band& b) {
    return std::pair(a.bar, a.from != a.to) < std::pair(b.bar, b.from != b.to);
  });
  return flow;
}

std::vector<int> pointsOf(const Band& band, const Result& result) {
  const Labels& start = result.snapshots[band.snapshot].labels;
  const Labels& end = result.snapshots[band.snapshot + (band.bar ? 0 : 1)].labels;
  std::vector<int> points;
  for (int point = 0; point < std::ssize(start); ++point) {
    if (start[point] == band.from && end[point] == band.to) points.push_back(point);
  }
  return points;
}

}  // namespace escm::ui

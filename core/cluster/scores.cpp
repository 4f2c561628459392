#include "core/cluster/scores.h"

#include <algorithm>
#include <cmath>

#include "core/cluster/matching.h"

namespace escm::core {
namespace {

int labelCount(const Labels& labels) {
  return labels.empty() ? 0 : std::ranges::max(labels) + 1;
}

double entropyOf(const Eigen::MatrixXd& shares) {
  double sum = 0;
  for (const double share : shares.reshaped()) sum -= share > 0 ? share * std::log(share) : 0;
  return sum;
}

}  // namespace

std::vector<int> clusterSizes(const Labels& labels, int clusters) {
  std::vector<int> sizes(clusters);
  for (const int label : labels) {
    if (label != kNoLabel) ++sizes[label];
  }
  return sizes;
}

Eigen::MatrixXi contingency(const Labels& first, const Labels& second) {
  Eigen::MatrixXi table = Eigen::MatrixXi::Zero(labelCount(first), labelCount(second));
  for (std::size_t point = 0; point < std::min(first.size(), second.size()); ++point) {
    if (first[point] != kNoLabel && second[point] != kNoLabel) ++table(first[point], second[point]);
  }
  return table;
}

std::optional<Score> score(const Labels& found, const Labels& truth) {
  const Eigen::MatrixXd table = contingency(found, truth).cast<double>();
  const double total = table.sum();
  if (total == 0) return std::nullopt;

  const std::vector<int> match = bestAssignment(table);
  double right = 0;
  for (int row = 0; row < table.rows(); ++row)
    right += match[row] < table.cols() ? table(row, match[row]) : 0;

  // Normalised by the arithmetic mean of the two entropies, as in scikit-learn.
  const double apart = entropyOf(table.rowwise().sum() / total) + entropyOf(table.colwise().sum() / total);
  const double nmi = apart > 0 ? 2 * (apart - entropyOf(table / total)) / apart : 1;
  return Score{1 - right / total, std::clamp(nmi, 0.0, 1.0)};
}

Differences differences(const Labels& first, const Labels& second) {
  Differences found;
  for (int point = 0; point < std::ssize(first); ++point) {
    if (first[point] == kNoLabel || second[point] == kNoLabel) continue;
    ++found.compared;
    if (first[point] != second[point]) found.points.push_back(point);
  }
  return found;
}

}  // namespace escm::core

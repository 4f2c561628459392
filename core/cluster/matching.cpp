#include "core/cluster/matching.h"

#include <algorithm>
#include <limits>

#include "core/cluster/scores.h"

namespace escm::core {

std::vector<int> bestAssignment(const Eigen::MatrixXd& weights) {
  // Shortest augmenting paths with potentials. Rows and columns count from 1; column 0 is the path's root.
  const int rows = static_cast<int>(weights.rows());
  const int columns = std::max(rows, static_cast<int>(weights.cols()));
  constexpr double kFar = std::numeric_limits<double>::infinity();
  std::vector<double> rowPotential(rows + 1);
  std::vector<double> columnPotential(columns + 1);
  std::vector<int> owner(columns + 1);
  std::vector<int> previous(columns + 1);
  for (int row = 1; row <= rows; ++row) {
    owner[0] = row;
    int end = 0;
    std::vector<double> distance(columns + 1, kFar);
    std::vector<bool> reached(columns + 1);
    while (owner[end] != 0) {
      reached[end] = true;
      const int from = owner[end];
      int nearest = 0;
      for (int column = 1; column <= columns; ++column) {
        if (reached[column]) continue;
        const double cost = column <= weights.cols() ? -weights(from - 1, column - 1) : 0;
        if (const double reduced = cost - rowPotential[from] - columnPotential[column];
            reduced < distance[column]) {
          distance[column] = reduced;
          previous[column] = end;
        }
        if (nearest == 0 || distance[column] < distance[nearest]) nearest = column;
      }
      const double step = distance[nearest];
      for (int column = 0; column <= columns; ++column) {
        if (reached[column]) {
          rowPotential[owner[column]] += step;
          columnPotential[column] -= step;
        } else {
          distance[column] -= step;
        }
      }
      end = nearest;
    }
    for (; end != 0; end = previous[end]) owner[end] = owner[previous[end]];
  }
  std::vector<int> assignment(rows);
  for (int column = 1; column <= columns; ++column) {
    if (owner[column] != 0) assignment[owner[column] - 1] = column - 1;
  }
  return assignment;
}

void renumber(Labels& labels, std::span<const int> numbers) {
  for (int& label : labels) label = label == kNoLabel ? kNoLabel : numbers[label];
}

void renumber(SnapshotResult& snapshot, std::span<const int> numbers) {
  renumber(snapshot.labels, numbers);
  if (snapshot.probabilities.size() == 0) return;
  const Matrix before = std::exchange(
      snapshot.probabilities, Matrix::Zero(std::ranges::max(numbers) + 1, std::ssize(snapshot.labels)));
  for (int label = 0; label < std::min(before.rows(), std::ssize(numbers)); ++label)
    snapshot.probabilities.row(numbers[label]) = before.row(label);
}

std::vector<int> numbersLike(const Labels& labels, const Labels& reference) {
  return bestAssignment(contingency(labels, reference).cast<double>());
}

Labels matchedTo(Labels labels, const Labels& reference) {
  renumber(labels, numbersLike(labels, reference));
  return labels;
}

}  // namespace escm::core

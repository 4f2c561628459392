#include "core/methods/sparse/forgetting.h"

#include <algorithm>

namespace escm::core {
namespace {

struct BlockSums {
  Eigen::ArrayXXd values, squares;
};

BlockSums blockSums(const SparseMatrix& affinity, const Labels& labels, int clusters) {
  BlockSums sums{Eigen::ArrayXXd::Zero(clusters, clusters), Eigen::ArrayXXd::Zero(clusters, clusters)};
  for (int column = 0; column < affinity.cols(); ++column) {
    if (labels[column] == kNoLabel) continue;
    for (SparseMatrix::InnerIterator entry(affinity, column); entry; ++entry) {
      const int label = labels[entry.index()];
      if (label == kNoLabel) continue;
      sums.values(label, labels[column]) += entry.value();
      sums.squares(label, labels[column]) += entry.value() * entry.value();
    }
  }
  return sums;
}

}  // namespace

float forgettingFactor(const SparseMatrix& present, const SparseMatrix& past, const Labels& labels) {
  const int clusters = labels.empty() ? 0 : std::ranges::max(labels) + 1;
  Eigen::VectorXd sizes = Eigen::VectorXd::Zero(clusters);
  for (const int label : labels) {
    if (label != kNoLabel) ++sizes[label];
  }
  Eigen::MatrixXd pairs = sizes * sizes.transpose();
  pairs.diagonal() -= sizes;

  const BlockSums now = blockSums(present, labels, clusters), before = blockSums(past, labels, clusters);
  const Eigen::ArrayXXd means = now.values / pairs.array().max(1);
  const double variance = (now.squares - means * now.values).sum();
  const double bias = (before.squares - 2 * means * before.values + means * now.values).sum();
  return variance > 0 ? static_cast<float>(variance / (variance + std::max(0.0, bias))) : 0;
}

}  // namespace escm::core

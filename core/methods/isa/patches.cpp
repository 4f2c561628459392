#include "core/methods/isa/patches.h"

#include <algorithm>
#include <cmath>

#include "core/base/decompose.h"

namespace escm::core {

std::vector<int> patchStarts(ImageGeometry size, int side, int stride) {
  std::vector<int> starts;
  for (int x = (size.width - side) % stride / 2; x + side <= size.width; x += stride) {
    for (int y = (size.height - side) % stride / 2; y + side <= size.height; y += stride) {
      starts.push_back(x * size.height + y);
    }
  }
  return starts;
}

Matrix cutPatches(const Pictures& pictures, int first, int count, int side, std::span<const int> starts) {
  Matrix patches(side * side, count * std::ssize(starts));
  int column = 0;
  for (int picture = first; picture < first + count; ++picture) {
    for (const int start : starts) {
      auto patch = patches.col(column++);
      for (int x = 0; x < side; ++x) {
        patch.segment(x * side, side) =
            pictures.pixels.col(picture).segment(start + x * pictures.size.height, side);
      }
      patch.array() -= patch.mean();
    }
  }
  return patches;
}

Matrix patchWhitening(const Eigen::MatrixXd& covariance, int dimension, double strength) {
  const Eigenpairs axes = symmetricEigenpairs(covariance);
  // The floor keeps rounding from being magnified in pictures with little detail.
  const Eigen::ArrayXd variances =
      axes.values.head(dimension).cwiseMax(std::max(axes.values[0] * 1e-5, 1e-12));
  Eigen::ArrayXd scales = variances.pow(-strength);
  scales /= std::sqrt((variances * scales.square()).mean());
  return (scales.matrix().asDiagonal() * axes.vectors.leftCols(dimension).transpose()).cast<float>();
}

}  // namespace escm::core

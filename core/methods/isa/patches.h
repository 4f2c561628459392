#pragma once

#include <span>
#include <vector>

#include "core/features/pictures.h"

namespace escm::core {

/// Where each square patch starts among a picture's pixels, on a centred grid with this stride.
std::vector<int> patchStarts(ImageGeometry size, int side, int stride);

/// Side^2 x patches: the patches of some consecutive pictures, one picture after another, less their means.
Matrix cutPatches(const Pictures& pictures, int first, int count, int side, std::span<const int> starts);

/// Dimension x side^2. It turns patches with this covariance onto their leading principal axes, scales each
/// by its variance to the power -strength (1/2 whitens fully), and leaves the mean variance at 1.
Matrix patchWhitening(const Eigen::MatrixXd& covariance, int dimension, double strength);

}  // namespace escm::core

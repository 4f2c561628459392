#pragma once

#include <string>
#include <vector>

#include "core/base/matrix.h"
#include "core/data/channel.h"

namespace escm {

/// A definition of classes that holds for any point at any time: centres, or else a Gaussian mixture.
struct Classes {
  /// What a point is described by, as a mean over a window. It becomes projection * (values - offset).
  std::vector<Channel> channels{};
  Vector offset{};
  Matrix projection{};

  /// Components x classes.
  Matrix centres{};
  /// How far from each centre the points that defined it reached.
  Vector reach{};
  /// Of a mixture only: each class's prior probability, and its covariance matrix in a column.
  Vector shares{};
  Matrix covariances{};

  int count() const { return static_cast<int>(centres.cols()); }
  bool isMixture() const { return shares.size() > 0; }
  /// Whether the parts fit together, as those from a file may not.
  bool isSound() const {
    const Eigen::Index size = centres.rows();
    return centres.size() > 0 && offset.size() == std::ssize(channels) && projection.rows() == size &&
           projection.cols() == offset.size() && reach.size() == count() &&
           (!isMixture() || (shares.size() == count() && covariances.cols() == count() &&
                             covariances.rows() == size * size)) &&
           centres.allFinite() && projection.allFinite() && offset.allFinite() && covariances.allFinite() &&
           (shares.array() > 0).all();
  }
};

}  // namespace escm

#pragma once

#include <Eigen/Core>
#include <vector>

namespace escm::io {

/// A wire model: lines through corners, with x forward, y up and z to the side, in metres.
using Wire = std::vector<Eigen::Vector3d>;
using WireModel = std::vector<Wire>;

/// A house, trees, the road and the tower of the windmill.
WireModel villageModel();
WireModel lorryModel();
/// Where it lies on the lorry.
WireModel crateModel();
WireModel aeroplaneModel();
/// About their hub.
WireModel sailsModel();
WireModel boatModel();
WireModel balloonModel();

/// Where the sails are fixed to the village.
inline Eigen::Vector3d windmillHub() {
  return {8, 5.2, -3.6};
}

}  // namespace escm::io

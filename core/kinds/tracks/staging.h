#pragma once

#include <Eigen/Geometry>
#include <functional>
#include <vector>

#include "core/base/random.h"

// Random scenes of rigid bodies, in metres. The camera looks along z, and y runs down.
namespace escm::core {

using Pose = Eigen::Isometry3f;

struct StagedPoint {
  int body;
  /// In the body's own frame.
  Eigen::Vector3f place;
  /// A frame in which the tracker has it.
  int foundAt;
};

struct StagedBody {
  /// From the body to the world, in each frame.
  std::vector<Pose> poses;
  /// Half the sides of a box about its origin; zero for the background.
  Eigen::Vector3f size = Eigen::Vector3f::Zero();
  /// How far its points sway, as a share of its size.
  float bending = 0;
};

struct Stage {
  Eigen::Vector2f picture;
  float focalLength = 0;
  /// From the camera to the world, in each frame.
  std::vector<Pose> camera{};
  std::vector<StagedBody> bodies{};
  std::vector<StagedPoint> points{};
  /// The mean life of a track in frames, or 0 if all last throughout.
  float life = 0;
  /// Whether bodies are frames of wire, which hide nothing.
  bool seeThrough = false;

  int frames() const { return static_cast<int>(camera.size()); }
};

/// Evenly spread in its logarithm.
inline float anyScale(Random& random, float least, float most) {
  return least * std::pow(most / least, random.uniform());
}

inline bool happens(Random& random, float chance) {
  return random.uniform() < chance;
}

inline Eigen::Vector3f anyVector(Random& random) {
  return {random.normal(), random.normal(), random.normal()};
}

/// Traffic, seen from a car.
Stage stageStreet(int bodies, int frames, Random& random);
/// Things that slide, turn, bend or hang from joints, before a camera that is held in the hand or stands
/// still.
Stage stageHandHeld(int bodies, int frames, Random& random);

}  // namespace escm::core

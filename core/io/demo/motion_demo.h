#pragma once

#include "core/io/load.h"

namespace escm::io {

/// The settings of demo:motion, a simulated scene of rigid objects under a moving perspective camera.
struct MotionScene {
  static constexpr int kFewestObjects = 2;
  static constexpr int kMostObjects = 6;
  static constexpr double kMostNoise = 10;

  /// Rigid motions, which are the true clusters: the village, a lorry, an aeroplane, a boat, a balloon and
  /// the sails of a windmill, in that order.
  int objects = 4;
  /// The standard deviation of the tracking error, in pixels.
  double noise = 0.2;
  /// Whether the lorry's crate comes off half-way, and so leaves its cluster for the village's.
  bool change = false;
  /// Points along the objects' outlines, relative to the usual number.
  double density = 1;
  int seed = 0;

  bool operator==(const MotionScene&) const = default;
};

/// The input that loads this scene: "demo:motion?objects=3&noise=0.5". Defaults are left out.
std::string motionSceneName(const MotionScene& scene);

/// The reverse; empty if the input is not demo:motion. Throws UsageError for a wrong setting.
std::optional<MotionScene> motionSceneNamed(std::string_view input);

Reader motionDemoReader();

}  // namespace escm::io

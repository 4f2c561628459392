#include "core/io/demo/motion_demo.h"

#include <Eigen/Geometry>
#include <algorithm>
#include <array>
#include <cmath>

#include "core/base/random.h"
#include "core/io/demo/motion_shapes.h"

namespace escm::io {
namespace {

using Pose = Eigen::Isometry3d;

constexpr int kSceneWidth = 800;
constexpr int kSceneHeight = 600;
constexpr int kSceneSnapshots = 8;

Pose placed(const Eigen::Vector3d& place, double yaw, double pitch, double roll) {
  using Eigen::AngleAxisd;
  using Eigen::Vector3d;
  return Eigen::Translation3d(place) * AngleAxisd(yaw, Vector3d::UnitY()) *
         AngleAxisd(pitch, Vector3d::UnitZ()) * AngleAxisd(roll, Vector3d::UnitX());
}

// Time runs from 0 to 1 over the whole scene.

Pose villagePose(double /*time*/) {
  return Pose::Identity();
}
Pose lorryPose(double time) {
  return placed({-7 + 14 * time, 0.1, 2.5 + 0.9 * std::sin(11 * time)}, -0.45 * std::cos(11 * time),
                0.07 * std::sin(47 * time), 0.1 * std::cos(37 * time));
}
Pose aeroplanePose(double time) {
  return placed({3 - 3.5 * time, 9.6 + 0.7 * std::sin(9 * time), 1.5 * std::cos(5 * time)},
                3.1 - 0.6 * std::sin(5 * time), 0.25 * std::cos(9 * time), -0.6 + 0.35 * std::sin(19 * time));
}
Pose sailsPose(double time) {
  return placed(windmillHub(), 0.2 * std::sin(23 * time), 0.4 - 5 * time, 0);
}
Pose boatPose(double time) {
  return placed({5 - 9 * time, -0.6, 8.8}, 2.8 + 0.7 * time, 0.16 * std::sin(29 * time),
                0.25 * std::cos(41 * time));
}
Pose balloonPose(double time) {
  return placed({-11 + 3 * time, 8 + 1.5 * time + 0.4 * std::sin(17 * time), -7}, 5 * time,
                0.14 * std::cos(31 * time), 0.14 * std::sin(25 * time));
}

/// From the world to the camera, which swings round the village while it looks at the middle.
Pose cameraView(double time) {
  const Pose mount =
      placed({0, 3.8, 0}, 0.55 * time - 0.25, 0.02 * std::sin(13 * time), -0.3 + 0.05 * std::sin(8 * time));
  return (mount * Eigen::Translation3d(0, 0, 48)).inverse();
}

struct SceneObject {
  std::string_view name;
  WireModel (*model)();
  Pose (*pose)(double time);
  /// Metres between points along its wires.
  double spacing;
};

constexpr std::array<SceneObject, MotionScene::kMostObjects> kSceneObjects{{
    {"village", villageModel, villagePose, 1.3},
    {"lorry", lorryModel, lorryPose, 0.7},
    {"aeroplane", aeroplaneModel, aeroplanePose, 0.6},
    {"boat", boatModel, boatPose, 0.5},
    {"balloon", balloonModel, balloonPose, 0.6},
    {"sails", sailsModel, sailsPose, 0.45},
}};
constexpr int kVillage = 0;
constexpr int kLorry = 1;

struct ScenePoints {
  std::vector<Eigen::Vector3d> positions;
  Labels objects;
  std::vector<std::array<int, 2>> outline;

  /// Puts points on every corner and along every line. Wires that meet share the corner's point.
  void add(const WireModel& model, int object, double spacing) {
    std::vector<int> corners;
    const auto append = [&](const Eigen::Vector3d& position) {
      positions.push_back(position);
      objects.push_back(object);
      return static_cast<int>(positions.size()) - 1;
    };
    const auto cornerAt = [&](const Eigen::Vector3d& position) {
      const auto known =
          std::ranges::find_if(corners, [&](int point) { return positions[point] == position; });
      return known != corners.end() ? *known : corners.emplace_back(append(position));
    };
    for (const Wire& wire : model) {
      for (std::size_t end = 1; end < wire.size(); ++end) {
        outline.push_back({cornerAt(wire[end - 1]), cornerAt(wire[end])});
        const Eigen::Vector3d line = wire[end] - wire[end - 1];
        const auto pieces = static_cast<int>(std::lround(line.norm() / spacing));
        for (int piece = 1; piece < pieces; ++piece) append(wire[end - 1] + line * piece / pieces);
      }
    }
  }
};

Eigen::Vector2f pixelOf(const Eigen::Vector3d& seen) {
  constexpr double kFocalLength = 1450;
  const double scale = kFocalLength / -seen.z();
  return Eigen::Vector2d(kSceneWidth / 2.0 + scale * seen.x(), kSceneHeight / 2.0 - scale * seen.y())
      .cast<float>();
}

Dataset filmScene(const MotionScene& scene) {
  Dataset dataset;
  dataset.name = "Simulated scene";
  dataset.simulated = true;
  dataset.channels = {{"x", "px"}, {"y", "px"}};
  ScenePoints points;
  for (int object = 0; object < scene.objects; ++object) {
    points.add(kSceneObjects[object].model(), object, kSceneObjects[object].spacing / scene.density);
    dataset.truthNames.emplace_back(kSceneObjects[object].name);
  }
  const auto firstOfCrate = static_cast<int>(points.objects.size());
  points.add(crateModel(), kLorry, kSceneObjects[kLorry].spacing / scene.density);
  const auto count = static_cast<int>(points.objects.size());

  // The default window is twice the clusters, so the change falls between two snapshots.
  const int frames = kSceneSnapshots * 2 * scene.objects;
  Random random(scene.seed);
  for (int frame = 0; frame < frames; ++frame) {
    const double time = static_cast<double>(frame) / frames;
    const bool dropped = scene.change && 2 * frame >= frames;
    const Pose view = cameraView(time);
    std::vector<Pose> poses;
    poses.reserve(kSceneObjects.size());
    for (const SceneObject& object : kSceneObjects) poses.push_back(view * object.pose(time));
    const Pose crate = dropped ? view * lorryPose(0.5) : poses[kLorry];

    Matrix& step = dataset.steps.emplace_back(2, count);
    for (int point = 0; point < count; ++point) {
      const Pose& pose = point < firstOfCrate ? poses[points.objects[point]] : crate;
      step.col(point).head<2>() = pixelOf(pose * points.positions[point]);
      for (float& coordinate : step.col(point))
        coordinate += static_cast<float>(scene.noise) * random.normal();
    }
    if (frame == 0 || scene.change) dataset.truth.push_back(points.objects);
    if (dropped) std::fill(dataset.truth.back().begin() + firstOfCrate, dataset.truth.back().end(), kVillage);
  }

  TrackGeometry geometry = pictureGeometry(kSceneWidth, kSceneHeight);
  geometry.outline = std::move(points.outline);
  dataset.geometry = std::move(geometry);
  return dataset;
}

}  // namespace

Reader motionDemoReader() {
  return {"motion demo",
          [](const std::filesystem::path& input) { return motionSceneNamed(input.native()).has_value(); },
          [](std::span<const std::filesystem::path> inputs, const Selection& /*selection*/,
             const Monitor& /*monitor*/) {
            return filmScene(motionSceneNamed(onlyInput(inputs).native()).value_or(MotionScene()));
          }};
}

}  // namespace escm::io

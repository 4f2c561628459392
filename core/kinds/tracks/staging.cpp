#include "core/kinds/tracks/staging.h"

#include <algorithm>
#include <numbers>

namespace escm::core {
namespace {

using Eigen::Vector2f;
using Eigen::Vector3f;

/// A change in each frame that wanders smoothly about its mean.
struct Pace {
  Vector3f mean = Vector3f::Zero();
  Vector3f wander = Vector3f::Zero();
};

Pace anyPace(Random& random, float size, float leastWander, float mostWander) {
  return {0.7F * size * anyVector(random),
          Vector3f::Constant(size * anyScale(random, leastWander, mostWander))};
}

Pose turnedBy(const Vector3f& turn) {
  return Pose(Eigen::AngleAxisf(turn.norm(), turn.isZero() ? Vector3f::UnitX() : turn.normalized().eval()));
}

/// Poses that pass through `middle` half-way. With `steered`, a move is along the body's own axes.
std::vector<Pose> journey(const Pose& middle, const Pace& move, const Pace& turn, bool steered, int frames,
                          Random& random) {
  std::vector poses{Pose::Identity()};
  std::array wanders{anyVector(random), anyVector(random)};
  const std::array kept{random.uniform(0.7F, 0.99F), random.uniform(0.4F, 0.98F)};
  while (std::ssize(poses) < frames) {
    for (int i = 0; i < 2; ++i)
      wanders[i] = kept[i] * wanders[i] + std::sqrt(1 - kept[i] * kept[i]) * anyVector(random);
    const Eigen::Translation3f step(move.mean + move.wander.cwiseProduct(wanders[0]));
    const Pose turned = poses.back() * turnedBy(turn.mean + turn.wander.cwiseProduct(wanders[1]));
    poses.push_back(steered ? turned * step : step * turned);
  }
  const Pose shift = middle * poses[frames / 2].inverse();
  for (Pose& pose : poses) pose = shift * pose;
  return poses;
}

/// Through a place in the picture, given in shares of its sides from the centre.
Vector3f rayThrough(const Stage& stage, const Vector2f& share) {
  return (share.cwiseProduct(stage.picture) / stage.focalLength).homogeneous();
}

int frameOfFinding(const Stage& stage, Random& random) {
  return stage.life > 0
             ? std::clamp(random.below(stage.frames() * 3 / 2) - stage.frames() / 4, 0, stage.frames() - 1)
             : stage.frames() / 2;
}

/// Texture comes in patches, each of which is a rough, slanted surface. `depthAt` takes a ray and a number of
/// the patch's own from 0 to 1.
void addBackground(Stage& stage, int count, float roughness, Random& random,
                   const std::function<float(const Vector3f&, float)>& depthAt) {
  struct Patch {
    Vector2f centre;
    Vector2f spread;
    float own;
    Vector2f slant;
  };
  std::vector<Patch> patches(2 + random.below(14));
  const float widest = anyScale(random, 0.1F, 0.6F);
  for (Patch& patch : patches) {
    patch = {{random.uniform(-0.5F, 0.5F), random.uniform(-0.5F, 0.5F)},
             anyScale(random, 0.03F, widest) * Vector2f{anyScale(random, 0.5F, 2), anyScale(random, 0.5F, 2)},
             random.uniform(),
             anyScale(random, 0.1F, 1) * anyVector(random).head<2>()};
  }
  stage.bodies.push_back({std::vector(stage.frames(), Pose::Identity())});
  for (int made = 0; made < count;) {
    const Patch& patch = patches[random.below(static_cast<int>(patches.size()))];
    const Vector2f offset = patch.spread.cwiseProduct(anyVector(random).head<2>());
    if ((patch.centre + offset).cwiseAbs().maxCoeff() > 0.5F) continue;
    const Vector3f ray = rayThrough(stage, patch.centre + offset);
    const float depth =
        depthAt(ray, patch.own) * std::exp(patch.slant.dot(offset) + roughness * random.normal());
    const int frame = frameOfFinding(stage, random);
    stage.points.push_back({0, stage.camera[frame] * (depth * ray), frame});
    ++made;
  }
}

/// Points on the sides of the last body that face the camera.
void addSurface(Stage& stage, int count, Random& random) {
  const int index = static_cast<int>(stage.bodies.size()) - 1;
  const StagedBody& body = stage.bodies.back();
  const float roundness = happens(random, 0.5F) ? 0 : random.uniform();
  const float evenness = anyScale(random, 0.01F, 0.15F);
  // Parts of it may be too plain to follow.
  const Vector3f stripes = 2.5F * anyVector(random);
  const float plain = happens(random, 0.4F) ? random.uniform(-0.9F, 0.2F) : -1;
  for (int made = 0, tries = 0; made < count && tries < 20 * count; ++tries) {
    const int frame = frameOfFinding(stage, random);
    const Vector3f eye = body.poses[frame].inverse() * stage.camera[frame].translation();
    const Vector3f areas = eye.normalized().cwiseAbs().array().max(evenness) / body.size.array();
    const int side = random.weighted(areas, areas.sum());
    Vector3f place{random.uniform(-1, 1), random.uniform(-1, 1), random.uniform(-1, 1)};
    place[side] = eye[side] < 0 ? -1 : 1;
    if (std::sin(stripes.dot(place) + plain) < plain) continue;
    place += roundness * (place.normalized() - place);
    stage.points.push_back({index, place.cwiseProduct(body.size), frame});
    ++made;
  }
}

constexpr float kEyeHeight = 1.6F;

/// A car, a lorry or a cyclist that stands on the ground at this place half-way.
void addVehicle(Stage& stage, Vector3f place, float heading, float speed, Random& random) {
  const float kind = random.uniform();
  const bool cyclist = kind > 0.82F;
  const Vector3f usual = cyclist ? Vector3f{0.3F, 0.85F, 0.8F}
                                 : (kind < 0.15F ? Vector3f{1.2F, 1.4F, 3.5F} : Vector3f{0.9F, 0.75F, 2.1F});
  const Vector3f size = usual * random.uniform(0.85F, 1.2F);
  place.y() -= size.y();
  const float steering =
      random.normal() * (happens(random, 0.25F) ? 0.025F : 0.002F) * std::min(1.0F, 2 * speed);
  const Pose middle = Eigen::Translation3f(place) * turnedBy({0, heading, 0});
  stage.bodies.push_back({journey(middle, {{0, 0, speed}, speed * Vector3f{0.01F, 0.005F, 0.05F}},
                                  {{0, steering, 0}, anyScale(random, 1e-4F, 2e-3F) * Vector3f::Ones()}, true,
                                  stage.frames(), random),
                          size, cyclist ? anyScale(random, 0.005F, 0.08F) : 0});
}

void addLooseThing(Stage& stage, float near, Random& random) {
  const int frames = stage.frames();
  const float depth = near * random.uniform(0.5F, 1.3F);
  Vector3f place = depth * rayThrough(stage, {random.uniform(-0.35F, 0.35F), random.uniform(-0.3F, 0.3F)});
  const float extent = depth * stage.picture.x() / stage.focalLength * anyScale(random, 0.04F, 0.22F);
  Vector3f size =
      extent * Vector3f{random.uniform(0.35F, 1), random.uniform(0.35F, 1), random.uniform(0.2F, 1)};
  if (happens(random, 0.25F)) size = size.cwiseProduct(Vector3f{2.2F, 0.5F, 0.5F});
  const float speed = happens(random, 0.85F) ? depth / stage.focalLength * anyScale(random, 0.25F, 7) : 0;
  const float spin = speed == 0 || happens(random, 0.65F) ? anyScale(random, 0.003F, 0.04F) : 0;
  const Pose middle = Eigen::Translation3f(place) * turnedBy({0, 0, 2 * random.normal()}) *
                      turnedBy(0.5F * anyVector(random));
  StagedBody body{{}, size, happens(random, 0.25F) ? anyScale(random, 0.005F, 0.1F) : 0};
  if (const StagedBody& last = stage.bodies.back(); stage.bodies.size() > 1 && happens(random, 0.2F)) {
    // It swings from a joint on the side of the body before.
    const Vector3f side = Vector3f::Unit(random.below(2)) * (happens(random, 0.5F) ? 1 : -1);
    const Pose joint(Eigen::Translation3f(last.size.cwiseProduct(side)));
    body.poses = journey(joint, {}, anyPace(random, anyScale(random, 0.008F, 0.06F), 0.05F, 0.7F), false,
                         frames, random);
    for (int frame = 0; frame < frames; ++frame)
      body.poses[frame] =
          last.poses[frame] * body.poses[frame] * Eigen::Translation3f(size.cwiseProduct(side));
  } else {
    body.poses = journey(middle, anyPace(random, speed, 0.03F, 0.8F), anyPace(random, spin, 0.02F, 0.6F),
                         false, frames, random);
  }
  stage.bodies.push_back(std::move(body));
}

}  // namespace

Stage stageStreet(int bodies, int frames, Random& random) {
  Stage stage{happens(random, 0.75F) ? Vector2f{1242, 375} : Vector2f{1280, 720}, random.uniform(620, 900)};
  stage.life = anyScale(random, 5, 40);
  const float speed = happens(random, 0.12F) ? 0 : 1.4F * std::pow(random.uniform(), 1.3F);
  const float steering =
      random.normal() * (happens(random, 0.3F) ? 0.015F : 0.002F) * std::min(1.0F, 3 * speed);
  const float shake = anyScale(random, 3e-4F, 3e-3F) * std::min(1.0F, 0.1F + 2 * speed);
  stage.camera = journey(Pose::Identity(), {{0, 0, speed}, speed * Vector3f{0.01F, 0.01F, 0.04F}},
                         {{0, steering, 0}, shake * Vector3f{1, 0.5F, 0.7F}}, true, frames, random);

  const Vector2f sides{anyScale(random, 4, 25), anyScale(random, 4, 25)};
  const float furthest = anyScale(random, 35, 150);
  const int background = static_cast<int>(anyScale(random, 150, 700));
  addBackground(stage, background, anyScale(random, 0.02F, 0.2F), random,
                [&](const Vector3f& ray, float own) {
                  const float wall = sides[ray.x() < 0 ? 0 : 1] * (0.6F + own) / (std::abs(ray.x()) + 1e-3F);
                  return std::min({wall, kEyeHeight / std::max(ray.y(), 1e-3F), furthest * (0.4F + own)});
                });

  // Trackers follow a grid, or corners, which crowd on vehicles.
  const float density = anyScale(random, 1, 14) * static_cast<float>(background) / stage.picture.prod();
  while (std::ssize(stage.bodies) < bodies) {
    const float kind = random.uniform();
    const float distance = anyScale(random, 8, 40);
    const bool crossing = kind > 0.72F;
    const float lane = crossing
                           ? distance * random.uniform(-0.6F, 0.6F)
                           : (kind < 0.4F ? (happens(random, 0.7F) ? -1.0F : 1.0F) * random.uniform(2.5F, 7)
                                          : random.uniform(-5, 5));
    const float heading = crossing ? random.uniform(0, 2 * std::numbers::pi_v<float>)
                                   : (kind < 0.4F ? std::numbers::pi_v<float> : 0) + 0.04F * random.normal();
    addVehicle(stage, {lane, kEyeHeight, distance}, heading, random.uniform(0.25F, 1.4F), random);
    const Vector3f size = stage.bodies.back().size * 2 * stage.focalLength / distance;
    addSurface(stage,
               std::clamp(static_cast<int>(density * size.y() * (size.x() + size.z() / 3)),
                          14 + random.below(12), 350),
               random);
  }
  return stage;
}

Stage stageHandHeld(int bodies, int frames, Random& random) {
  Stage stage{{640, 480}, random.uniform(500, 1400)};
  stage.life = happens(random, 0.3F) ? anyScale(random, 6, 60) : 0;
  const bool traffic = happens(random, 0.25F);
  const float near = traffic ? anyScale(random, 12, 45) : 3;
  const float grip = random.uniform();
  const float turn = grip < 0.12F ? 0 : anyScale(random, 4e-4F, 8e-3F);
  const float move = grip < 0.25F ? 0 : near * anyScale(random, 3e-4F, traffic ? 3e-3F : 1.2e-2F);
  Pace turning = anyPace(random, turn, 0.1F, 1.2F);
  if (happens(random, 0.35F)) turning.mean.z() = random.uniform(-0.025F, 0.025F);
  stage.camera = journey(Pose::Identity(), anyPace(random, move, 0.1F, 0.9F), turning, false, frames, random);

  const float crowd = happens(random, 0.12F) ? 2.5F : 1;
  const float furthest = anyScale(random, 1.1F, 6);
  const bool floored = happens(random, 0.5F);
  const Vector3f floor{0.3F * random.normal(), random.uniform(0.3F, 2), random.uniform(0.6F, 1)};
  const bool backed = happens(random, 0.85F);
  addBackground(stage, backed ? static_cast<int>(crowd * random.uniform(30, 380)) : 0,
                anyScale(random, 0.001F, 0.1F), random, [&](const Vector3f& ray, float own) {
                  // A floor or a table hides what lies beyond it.
                  return 1 / std::max(std::pow(furthest, -own) / near, floored ? floor.dot(ray) / near : 0);
                });

  const float road = random.uniform(0, std::numbers::pi_v<float>);
  const float height = near * anyScale(random, 0.03F, 0.4F);
  while (std::ssize(stage.bodies) < bodies + (backed ? 0 : 1)) {
    if (traffic) {
      const float distance = near * random.uniform(0.6F, 1.4F);
      const float heading =
          road + (happens(random, 0.4F) ? std::numbers::pi_v<float> : 0) + 0.3F * random.normal();
      addVehicle(stage, distance * rayThrough(stage, {random.uniform(-0.3F, 0.3F), 0}), heading,
                 anyScale(random, 0.04F, 0.45F), random);
      // The camera looks down on the road.
      const Pose tilt = Eigen::Translation3f(0, 0, near) * turnedBy({height / near, 0, 0}) *
                        Eigen::Translation3f(0, 1, -near);
      for (Pose& pose : stage.bodies.back().poses) pose = tilt * pose;
    } else {
      addLooseThing(stage, near, random);
    }
    addSurface(stage, static_cast<int>(crowd * anyScale(random, 14, traffic ? 110 : 220)), random);
  }
  return stage;
}

}  // namespace escm::core

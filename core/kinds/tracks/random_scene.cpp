#include "core/kinds/tracks/random_scene.h"

#include <fmt/format.h>
#include <algorithm>
#include <utility>

#include "core/kinds/tracks/staging.h"

namespace escm::core {
namespace {

using Eigen::Vector2f;
using Eigen::Vector3f;

constexpr int kShortestTrack = 5;
constexpr int kSmallestBody = 8;

/// One track: its place in each frame or NaN, and its body in each frame.
struct Track {
  Eigen::Matrix2Xf places;
  Labels bodies;
};

/// From a frame on, the points on one side of a body move with another, as a dropped load does.
struct Handover {
  int frame;
  int from;
  int to;
  Vector3f side;
};

/// Whether another body's box lies between the camera and a place in the world.
bool isCovered(const Stage& stage, int frame, int own, const Vector3f& place) {
  for (int index = 1; index < std::ssize(stage.bodies); ++index) {
    if (index == own) continue;
    const StagedBody& body = stage.bodies[index];
    const Pose inward = body.poses[frame].inverse();
    const Eigen::Array3f eye = inward * stage.camera[frame].translation();
    const Eigen::Array3f way = (inward * place).array() - eye;
    const Eigen::Array3f low = (-0.9F * body.size.array() - eye) / way;
    const Eigen::Array3f high = (0.9F * body.size.array() - eye) / way;
    if (std::max(0.0F, low.min(high).maxCoeff()) < std::min(1.0F, low.max(high).minCoeff())) return true;
  }
  return false;
}

/// Where a point appears while it is in sight.
Track film(const Stage& stage, const StagedPoint& point, const Handover& handover,
           const Eigen::Matrix3f& swaying) {
  const int frames = stage.frames();
  const StagedBody& body = stage.bodies[point.body];
  const float extent = body.size.maxCoeff() + 1e-6F;
  const Vector3f sway = body.bending * extent * (swaying * point.place / extent).array().sin();
  const bool handed = point.body == handover.from && point.place.dot(handover.side) > 0;
  Track track{Eigen::Matrix2Xf::Constant(2, frames, NAN), Labels(frames, point.body)};
  for (int frame = 0; frame < frames; ++frame) {
    Vector3f place = point.place + sway * std::sin(0.25F * swaying(0, 0) * static_cast<float>(frame));
    if (handed && frame >= handover.frame) {
      const std::vector<Pose>& carrier = stage.bodies[handover.to].poses;
      place = carrier[frame] * (carrier[handover.frame].inverse() * (body.poses[handover.frame] * place));
      track.bodies[frame] = handover.to;
    } else {
      place = body.poses[frame] * place;
    }
    if (!stage.seeThrough && isCovered(stage, frame, point.body, place)) continue;
    const Vector3f seen = stage.camera[frame].inverse() * place;
    const Vector2f pixel = stage.focalLength * seen.hnormalized();
    const float slack = stage.life > 0 ? 0.5F : 0.75F;
    if (seen.z() > 0.3F && (pixel.cwiseAbs().array() < slack * stage.picture.array()).all())
      track.places.col(frame) = pixel + stage.picture / 2;
  }
  return track;
}

/// How a tracker goes wrong, in pixels or in shares of a frame's move.
struct Faults {
  float jitter;
  float drift;
  float slip;
  float lag;
  float unevenness;
  /// The share of tracks that slide off their points.
  float strays;
  float added;
};

Faults anyFaults(Random& random) {
  return {.jitter = anyScale(random, 0.015F, 0.3F),
          .drift = anyScale(random, 0.01F, 0.2F),
          .slip = anyScale(random, 0.001F, 0.025F),
          .lag = anyScale(random, 0.001F, 0.03F),
          .unevenness = random.uniform(0.2F, 0.9F),
          .strays = happens(random, 0.4F) ? anyScale(random, 0.005F, 0.12F) : 0,
          .added = happens(random, 0.35F) ? anyScale(random, 0.4F, 2.5F) : 0};
}

/// Keeps the unbroken part in which the tracker has the point, and adds its errors. False if that is too
/// short.
bool follow(Track& track, int foundAt, float life, const Faults& faults, Random& random) {
  const int frames = static_cast<int>(track.places.cols());
  const auto shows = [&](int frame) {
    return frame >= 0 && frame < frames && !std::isnan(track.places(0, frame));
  };
  const int span =
      life > 0 ? kShortestTrack - static_cast<int>(life * std::log(1 - random.uniform())) : 2 * frames;
  int first = foundAt;
  int end = foundAt;
  while (shows(end) && end - foundAt < (span + 1) / 2) ++end;
  while (shows(first - 1) && end - first < span && end > foundAt) --first;
  if (end - first < (life > 0 ? kShortestTrack : frames)) return false;
  track.places.leftCols(first).setConstant(NAN);
  track.places.rightCols(frames - end).setConstant(NAN);

  const auto noise = [&] { return Vector2f{random.normal(), random.normal()}; };
  const bool strays = happens(random, faults.strays);
  const float size = std::exp(faults.unevenness * random.normal()) * (strays ? anyScale(random, 4, 25) : 1);
  // A point on an edge slides along it.
  const Vector2f along = noise().normalized();
  const float across = anyScale(random, 0.2F, 1);
  const Vector2f creep = 0.5F * faults.drift * noise();
  const float lag = faults.lag * random.normal();
  Vector2f last = track.places.col(first);
  Vector2f lost = Vector2f::Zero();
  for (int frame = first; frame < end; ++frame) {
    const Vector2f move = track.places.col(frame) - std::exchange(last, track.places.col(frame));
    lost += creep + lag * move + (faults.drift + faults.slip * move.norm()) * noise();
    const Vector2f error = size * (lost + faults.jitter * noise());
    track.places.col(frame) +=
        across * error + (1 - across) * along.dot(error) * along + faults.added * noise();
  }
  if (strays && size > 12) std::ranges::fill(track.bodies, kNoLabel);
  return true;
}

/// A tracker that confuses points: some tracks go on as others do.
void trade(std::vector<Track>& tracks, int frame, float share, Random& random) {
  const int frames = static_cast<int>(tracks.front().bodies.size());
  for (Track& track : tracks) {
    if (!happens(random, share / 2)) continue;
    Track& other = tracks[random.below(static_cast<int>(tracks.size()))];
    if (&other == &track) continue;
    track.places.rightCols(frames - frame).swap(other.places.rightCols(frames - frame));
    std::swap_ranges(track.bodies.begin() + frame, track.bodies.end(), other.bodies.begin() + frame);
  }
}

/// Empty unless every body is in view in most frames.
std::vector<Track> tracksOf(const Stage& stage, int window, Random& random) {
  const int bodies = static_cast<int>(stage.bodies.size());
  const int frames = stage.frames();
  const auto anyBoundary = [&] { return window * (1 + random.below(std::max(1, frames / window - 1))); };
  const bool lasts = frames >= 3 * window;
  const int giver = 1 + random.below(bodies - 1);
  const Handover handover{anyBoundary(), lasts && happens(random, 0.12F) ? giver : -1,
                          stage.points.front().body == giver ? bodies - 1 : stage.points.front().body,
                          anyVector(random)};
  const Eigen::Matrix3f swaying = 1.5F * Eigen::Matrix3f::NullaryExpr([&] { return random.normal(); });
  const Faults faults = anyFaults(random);
  std::vector<Track> tracks;
  Eigen::ArrayXXi shown = Eigen::ArrayXXi::Zero(frames, bodies);
  for (const StagedPoint& point : stage.points) {
    Track track = film(stage, point, handover, swaying);
    if (!follow(track, point.foundAt, stage.life, faults, random)) continue;
    shown.col(point.body) += track.places.row(0).array().isFinite().cast<int>().transpose();
    tracks.push_back(std::move(track));
  }
  const Eigen::ArrayXi framesShown = (shown >= kSmallestBody).cast<int>().colwise().sum();
  if (framesShown.tail(bodies - stage.points.front().body).minCoeff() < 0.8 * frames) return {};
  if (lasts && stage.life == 0 && happens(random, 0.2F))
    trade(tracks, anyBoundary(), random.uniform(0.05F, 0.4F), random);
  return tracks;
}

}  // namespace

Dataset randomScene(int seed) {
  Random random(seed);
  const bool street = happens(random, 0.35F);
  const int bodies = 2 + random.weighted(std::array{0.42F, 0.36F, 0.14F, 0.06F, 0.02F}, 1);
  const int window = 2 * bodies;
  const int frames = street ? 10 + random.below(14) : window + static_cast<int>(anyScale(random, 8, 48));
  Stage stage;
  std::vector<Track> tracks;
  while (tracks.empty()) {
    stage = (street ? stageStreet : stageHandHeld)(bodies, frames, random);
    stage.seeThrough = happens(random, 0.25F);
    tracks = tracksOf(stage, window, random);
  }

  Dataset scene;
  scene.name = fmt::format("Simulated {} {}", street ? "street" : "scene", seed);
  scene.simulated = true;
  scene.channels = {{"x", "px"}, {"y", "px"}};
  scene.geometry = pictureGeometry(static_cast<int>(stage.picture.x()), static_cast<int>(stage.picture.y()));
  scene.steps.assign(frames, Matrix(2, tracks.size()));
  scene.truth.assign(frames, Labels(tracks.size()));
  const int firstBody = stage.points.front().body;
  for (int frame = 0; frame < frames; ++frame) {
    for (int point = 0; point < std::ssize(tracks); ++point) {
      scene.steps[frame].col(point) = tracks[point].places.col(frame);
      scene.truth[frame][point] = std::max(kNoLabel, tracks[point].bodies[frame] - firstBody);
    }
  }
  if (scene.truth.front() == scene.truth.back()) scene.truth.resize(1);
  return scene;
}

}  // namespace escm::core

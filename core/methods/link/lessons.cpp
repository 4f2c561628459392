#include "core/methods/link/lessons.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "core/cluster/scores.h"
#include "core/methods/link/passages.h"

namespace escm::core {
namespace {

Vector chancesOfBeingDrawn(const Passage& passage, std::span<const Labels> truth) {
  Vector chances = Vector::Zero(std::ssize(passage.points));
  for (const Labels& labels : truth.subspan(passage.written.first, passage.written.size())) {
    const std::vector<int> sizes = clusterSizes(labels, std::ranges::max(labels) + 1);
    for (int index = 0; index < chances.size(); ++index) {
      if (const int label = labels[passage.points[index]]; label != kNoLabel)
        chances[index] += 1 / std::sqrt(static_cast<float>(sizes[label]));
    }
  }
  return chances;
}

}  // namespace

std::vector<Lesson> lessonsFrom(const Problem& problem, std::span<const Labels> truth, int count,
                                Random random, const Monitor& monitor) {
  const int snapshots = static_cast<int>(truth.size());
  const std::vector<Passage> passages = passagesOf(*problem.links, snapshots, snapshots, true, monitor);
  std::vector<Lesson> lessons;
  for (int drawn = 0; drawn < count; ++drawn) {
    const Passage& passage = passages[random.below(static_cast<int>(passages.size()))];
    if (passage.points.empty()) continue;
    const Vector chances = chancesOfBeingDrawn(passage, truth);
    const float total = chances.sum();
    if (total == 0) continue;
    LinkTile tile;
    for (int link = 0; link < kLinks; ++link) {
      const int index = random.weighted(chances, total);
      tile.from[link] = passage.points[index];
      tile.to[link] = passage.candidates(random.below(kLinks), index);
    }
    Lesson& lesson = lessons.emplace_back();
    problem.links->read(tile, passage.read, passage.bothWays, lesson.evidence);
    lesson.together.setZero(kLinks, passage.read.size());
    for (int t = 0; t < passage.read.size(); ++t) {
      const Labels& labels = truth[passage.read.first + t];
      const LinkValues present = lesson.evidence.present(t);
      for (int link = 0; link < kLinks; ++link) {
        if (present[link] == 0) continue;
        const auto [least, most] = std::minmax(labels[tile.from[link]], labels[tile.to[link]]);
        if (least != kNoLabel) lesson.together(link, t) = least == most ? 1 : -1;
      }
    }
    lesson.sheets = std::exchange(lesson.evidence.sheets, {}).cast<Eigen::bfloat16>();
  }
  return lessons;
}

LossTerms learnLesson(const Lesson& lesson, LinkPass& pass, TileEvidence& evidence) {
  evidence = lesson.evidence;
  evidence.sheets = lesson.sheets.cast<float>();
  pass.read(evidence);
  const int ways = evidence.bothWays() ? 2 : 1;
  const float share = 1 / std::max(1.0F, static_cast<float>(ways) * lesson.together.cwiseAbs().sum());
  LossTerms loss;
  for (int t = 0; t < evidence.snapshots; ++t) {
    const LinkValues sign = lesson.together.col(t);
    for (int way = 0; way < ways; ++way) {
      const LinkValues right = chancesOf(sign * pass.logOdds({t, way == 0 ? -1 : t}));
      loss.reconstruction -= share * (sign.abs() * right.log()).sum();
      pass.learn(share * sign * (right - 1));
    }
  }
  return loss;
}

}  // namespace escm::core

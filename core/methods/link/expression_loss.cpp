#include "core/methods/link/expression_loss.h"

#include <algorithm>

namespace escm::core {
namespace {

/// A row for each candidate: its features less the point's, or zero if either is absent.
LinkTable gapsIn(const Problem& problem, int t, const LinkTile& tile) {
  const Matrix& features = problem.snapshots[t].features;
  const std::vector<int>& columns = problem.links->columns({t, t + 1});
  LinkTable gaps = LinkTable::Zero(kLinks, features.rows());
  for (int link = 0; link < kLinks; ++link) {
    if (tile.to[link] < 0 || std::min(columns[tile.from[link]], columns[tile.to[link]]) < 0) continue;
    const auto point = features.col(columns[tile.from[link]]);
    const auto other = features.col(columns[tile.to[link]]);
    const float sign = problem.links->evidence().signless && point.dot(other) < 0 ? -1 : 1;
    gaps.row(link) = sign * other - point;
  }
  return gaps;
}

}  // namespace

ExpressionExample anyExample(const Problem& problem, std::span<const Passage> passages,
                             const Training& training, Random random) {
  constexpr int kUsualRun = 12;
  const Passage& passage = passages[random.below(static_cast<int>(passages.size()))];
  const int length =
      std::min(passage.read.size(), training.subsequence > 0 ? training.subsequence : kUsualRun);
  const int first = passage.read.first + random.below(passage.read.size() - length + 1);
  // Were a target to nominate, the network would learn to trust just those links that no other snapshot
  // explains.
  constexpr int kTargetSpacing = 3;
  const int earliest = passage.bothWays ? first : first + 1;
  std::vector<int> targets;
  for (int t = first + length - 1 - random.below(std::clamp(first + length - earliest, 1, kTargetSpacing));
       t >= earliest; t -= kTargetSpacing)
    targets.push_back(t);
  LinkTile tile;
  if (!passage.points.empty()) {
    tile = tileWithout(*problem.links, passage, random.below(static_cast<int>(passage.points.size())),
                       [&](int t) { return std::ranges::contains(targets, t); });
  }
  return {
      problem, tile, {first, first + length}, targets, passage.bothWays, static_cast<float>(training.lambda)};
}

LossTerms learnToExpress(const ExpressionExample& example, LinkPass& pass, TileEvidence& evidence) {
  const LinkTile& tile = example.tile;
  const int count = example.snapshots.size();
  example.problem.links->read(tile, example.snapshots, example.bothWays, evidence);
  pass.read(evidence);

  std::vector<LinkTable> gaps(count);
  std::vector<int> scored;
  float unit = 0;
  for (const int target : example.targets) {
    const int t = target - example.snapshots.first;
    if (evidence.present(t).sum() == 0) continue;
    gaps[t] = gapsIn(example.problem, target, tile);
    unit += gaps[t].squaredNorm() / evidence.present(t).sum();
    scored.push_back(t);
  }
  LossTerms loss;
  // Gaps this small are rounding error.
  if (unit < 1e-12F) return loss;
  for (const int t : scored) {
    const LinkValues chances = chancesOf(pass.logOdds({t - 1, t + 1}));
    const LinkValues coefficients = chances * evidence.present(t) / (chances * evidence.present(t)).sum();
    const Vector residual = gaps[t].transpose().lazyProduct(coefficients.matrix());
    const LinkValues penalties = example.lambda * gaps[t].rowwise().squaredNorm();
    loss += {residual.squaredNorm() / 2 / unit, (coefficients * penalties).sum() / unit};
    const LinkValues slopes = (gaps[t].lazyProduct(residual).array() + penalties) / unit;
    pass.learn(coefficients * (slopes - (coefficients * slopes).sum()) * (1 - chances));
  }
  return loss;
}

}  // namespace escm::core

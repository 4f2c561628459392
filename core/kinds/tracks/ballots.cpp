#include "core/kinds/tracks/ballots.h"

#include <algorithm>

#include "core/base/columns.h"
#include "core/base/components.h"

namespace escm::core {
namespace {

using Proposers = Eigen::Matrix<int, kProposals, kProposers>;

Proposers drawProposers(const ViewPair& pair, const SparseMatrix& guide, Random& random) {
  constexpr int kAttempts = 4;
  const std::vector<int> rows = columnsByIdentity(pair.tracks, static_cast<int>(guide.cols()));
  const int count = static_cast<int>(pair.tracks.size());
  Proposers proposers;
  // Many walks take each step together, so that none waits for its own last one.
  Eigen::Array<int, kProposals, 1> seeds;
  for (int h = 0; h < kProposals; ++h) seeds[h] = pair.tracks[proposers(h, 0) = random.below(count)];
  for (int member = 1; member < kProposers; ++member) {
    Eigen::Array<int, kProposals, 1> at = seeds;
    for (int step = 0; step < 3; ++step) {
      // Those of one ballot walk equally far, from one step to three.
      for (int h = step * kProposals / 4; h < kProposals; ++h) at[h] = randomNeighbour(guide, at[h], random);
    }
    for (int h = 0; h < kProposals; ++h) {
      const auto fits = [&] {
        return rows[at[h]] >= 0 && (proposers.row(h).head(member).array() != rows[at[h]]).all();
      };
      for (int attempt = 0; attempt < kAttempts && !fits(); ++attempt)
        at[h] = randomNeighbour(guide, at[h], random);
      proposers(h, member) = rows[at[h]] >= 0 ? rows[at[h]] : random.below(count);
    }
  }
  return proposers;
}

}  // namespace

std::vector<ViewPair> viewPairsOf(const Clip& clip, const Matrix& features, Random& random) {
  const Matrix leading =
      unitColumns(features.topRows(std::min<Eigen::Index>(features.rows(), kSubspaceFeatures)));
  std::vector<ViewPair> pairs;
  // A track that has had a say is less likely to choose the next pair.
  Eigen::ArrayXf claims = (clip.seen.row(1).array() - clip.seen.row(0).array() > 1).cast<float>().transpose();
  for (int index = 0; index < kViewPairs && claims.sum() > 0; ++index) {
    const int chooser = random.weighted(claims, claims.sum());
    int from = clip.seen(0, chooser);
    int to = clip.seen(1, chooser) - 1;
    if (to - from > 2 && index % 4 == 1) ++from;
    if (to - from > 2 && index % 4 == 3) --to;
    ViewPair pair{{from, to}, {}, {}};
    for (int track = 0; track < clip.size(); ++track) {
      if (clip.seen(0, track) > from || clip.seen(1, track) <= to) continue;
      pair.tracks.push_back(track);
      claims[track] /= 2;
    }
    const auto count = std::ssize(pair.tracks);
    if (from >= to || count <= kProposers) continue;
    pair.matches.setZero((count + kMatchesAtOnce - 1) / kMatchesAtOnce * kMatchesAtOnce,
                         Matches::ColsAtCompileTime);
    pair.matches.block(0, 4, count, leading.rows()) = leading(Eigen::all, pair.tracks).transpose();
    pair.matches.topLeftCorner(count, 4) =
        clip.places(std::array{2 * from, 2 * from + 1, 2 * to, 2 * to + 1}, pair.tracks).transpose();
    pairs.push_back(std::move(pair));
  }
  return pairs;
}

std::vector<Votes> votesOf(const Clip& clip, std::span<const ViewPair> pairs, const SparseMatrix& guide,
                           Random& random, const Monitor& monitor) {
  std::vector<Votes> votes(clip.size());
  std::vector<Votes*> voters;
  for (int index = 0; index < std::ssize(pairs); ++index) {
    monitor.checkStop();
    voters.clear();
    for (const int track : pairs[index].tracks) voters.push_back(&votes[track]);
    holdBallots(pairs[index].matches, drawProposers(pairs[index], guide, random), index, voters);
  }
  return votes;
}

}  // namespace escm::core

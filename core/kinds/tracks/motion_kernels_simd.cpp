#include <cstring>

#include "core/kinds/tracks/motion_kernels.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/kinds/tracks/motion_kernels_simd.cpp"
#include <hwy/cache_control.h>
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace escm::core::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

using MatchTag = hn::CappedTag<float, kMatchesAtOnce / 2>;
using Lanes = hn::Vec<MatchTag>;
constexpr MatchTag kMatchTag;
constexpr int kMatchLanes = hn::MaxLanes(kMatchTag);

HWY_INLINE Lanes each(float value) {
  return hn::Set(kMatchTag, value);
}

/// Gram-Schmidt, in each lane. A row that the earlier ones span becomes zero.
template <int kRows, int kSize>
HWY_INLINE void orthonormalise(Lanes (&rows)[kRows][kSize]) {
  for (int row = 0; row < kRows; ++row) {
    Lanes square = each(0);
    for (const Lanes value : rows[row]) square = hn::MulAdd(value, value, square);
    const Lanes scale = hn::IfThenElseZero(hn::Gt(square, each(1e-14F)), each(1) / hn::Sqrt(square));
    for (Lanes& value : rows[row]) value *= scale;
    for (int later = row + 1; later < kRows; ++later) {
      Lanes along = each(0);
      for (int i = 0; i < kSize; ++i) along = hn::MulAdd(rows[row][i], rows[later][i], along);
      for (int i = 0; i < kSize; ++i) rows[later][i] = hn::NegMulAdd(along, rows[row][i], rows[later][i]);
    }
  }
}

/// Two hyperplanes in (x, y, x', y') with their offsets: a plane's tracks lie in both, and a solid's in the
/// second. Then a fundamental matrix, row by row; and the basis of a solid's subspace, whose first three span
/// a plane's.
struct Proposals {
  /// Padded, or all rows would compete for the same few places in the cache.
  using Row = float[kProposals + 16];
  Row planes[2][5];
  Row fundamental[9];
  Row basis[4][kSubspaceFeatures];
};

void propose(const Matches& matches, const Eigen::Matrix<int, kProposals, kProposers>& proposers,
             Proposals& proposals) {
  // Any direction will do that the proposers are unlikely to span.
  constexpr float kAnyDirection[9] = {0.11F, -0.23F, 0.53F, 0.29F, 0.07F, -0.71F, -0.47F, 0.67F, 0.13F};
  const hn::RebindToSigned<MatchTag> whole;
  for (int first = 0; first < kProposals; first += kMatchLanes) {
    const auto gather = [&](int proposer, int part) HWY_ATTR {
      return hn::GatherIndex(kMatchTag, matches.col(part).data(),
                             hn::LoadU(whole, proposers.col(proposer).data() + first));
    };
    Lanes chosen[kProposers][4];
    for (int i = 0; i < kProposers; ++i) {
      for (int part = 0; part < 4; ++part) chosen[i][part] = gather(i, part);
    }
    Lanes basis[4][kSubspaceFeatures];
    for (int i = 0; i < 4; ++i) {
      for (int part = 0; part < kSubspaceFeatures; ++part)
        basis[i][part] = gather(kProposers - 1 - i, 4 + part);
    }
    orthonormalise(basis);
    for (int i = 0; i < 4; ++i) {
      for (int part = 0; part < kSubspaceFeatures; ++part)
        hn::StoreU(basis[i][part], kMatchTag, proposals.basis[i][part] + first);
    }
    Lanes edges[4][4];
    for (int part = 0; part < 4; ++part) {
      for (int i = 0; i < 3; ++i) edges[i][part] = chosen[i + 1][part] - chosen[0][part];
      edges[3][part] = each(kAnyDirection[part + 4]);
    }
    orthonormalise(edges);
    for (int plane = 0; plane < 2; ++plane) {
      Lanes offset = each(0);
      for (int part = 0; part < 4; ++part) {
        hn::StoreU(edges[2 + plane][part], kMatchTag, proposals.planes[plane][part] + first);
        offset = hn::NegMulAdd(edges[2 + plane][part], chosen[0][part], offset);
      }
      // Proposers that fix no hyperplane get no votes.
      hn::StoreU(hn::IfThenElse(hn::Eq(offset, each(0)), each(1), offset), kMatchTag,
                 proposals.planes[plane][4] + first);
    }
    Lanes rows[kProposers + 1][9];
    for (int i = 0; i < kProposers; ++i) {
      const Lanes before[3] = {chosen[i][0], chosen[i][1], each(1)};
      const Lanes after[3] = {chosen[i][2], chosen[i][3], each(1)};
      for (int part = 0; part < 9; ++part) rows[i][part] = after[part / 3] * before[part % 3];
    }
    for (int part = 0; part < 9; ++part) rows[kProposers][part] = each(kAnyDirection[part]);
    orthonormalise(rows);
    for (int part = 0; part < 9; ++part)
      hn::StoreU(rows[kProposers][part], kMatchTag, proposals.fundamental[part] + first);
  }
}

using VoteTag = hn::RebindToSigned<MatchTag>;
using VoteLanes = hn::Vec<VoteTag>;
constexpr VoteTag kVoteTag;

/// Positive floats are ordered as their bits are, and the lowest byte can carry the vote.
HWY_INLINE void prefer(VoteLanes& best, Lanes square, int choice) {
  const VoteLanes bits = hn::And(hn::BitCast(kVoteTag, square), hn::Set(kVoteTag, ~0xFF));
  best = hn::Min(best, hn::Or(bits, hn::Set(kVoteTag, 1 << choice)));
}

HWY_INLINE void voteBetweenViews(const Proposals& proposals, int ballot, const Lanes* at, VoteLanes* best) {
  for (int choice = 0; choice < kProposalsInBallot; ++choice) {
    const int h = ballot * kProposalsInBallot + choice;
    Lanes off[2];
#pragma GCC unroll 2
    for (int plane = 0; plane < 2; ++plane) {
      off[plane] = each(proposals.planes[plane][4][h]);
#pragma GCC unroll 4
      for (int part = 0; part < 4; ++part)
        off[plane] = hn::MulAdd(each(proposals.planes[plane][part][h]), at[part], off[plane]);
    }
    Lanes line[3];
#pragma GCC unroll 3
    for (int row = 0; row < 3; ++row) {
      const auto* f = proposals.fundamental + 3 * row;
      line[row] = hn::MulAdd(each(f[0][h]), at[0], hn::MulAdd(each(f[1][h]), at[1], each(f[2][h])));
    }
    const Lanes beside = hn::MulAdd(line[0], at[2], hn::MulAdd(line[1], at[3], line[2]));
    const Lanes solid = off[1] * off[1];
    prefer(best[0], hn::MulAdd(off[0], off[0], solid), choice);
    prefer(best[1], solid, choice);
    prefer(best[2],
           hn::MulAdd(beside, beside, each(1e-20F)) / hn::MulAdd(line[0], line[0], line[1] * line[1]),
           choice);
  }
}

/// Two vectors of tracks at once, which share each number that is loaded.
HWY_INLINE void voteOnSubspaces(const Proposals& proposals, int ballot,
                                const Lanes (&at)[2][Matches::ColsAtCompileTime],
                                VoteLanes (&best)[2][kMotionModels]) {
  for (int choice = 0; choice < kProposalsInBallot; ++choice) {
    const int h = ballot * kProposalsInBallot + choice;
    Lanes along[4][2];
#pragma GCC unroll 4
    for (auto& both : along) both[0] = both[1] = each(0);
#pragma GCC unroll 1
    for (int part = 0; part < kSubspaceFeatures; ++part) {
#pragma GCC unroll 4
      for (int i = 0; i < 4; ++i) {
        const Lanes direction = each(proposals.basis[i][part][h]);
        along[i][0] = hn::MulAdd(direction, at[0][4 + part], along[i][0]);
        along[i][1] = hn::MulAdd(direction, at[1][4 + part], along[i][1]);
      }
    }
#pragma GCC unroll 2
    for (int half = 0; half < 2; ++half) {
      // Features have at most unit length, so this stays positive.
      Lanes left = each(1.001F);
#pragma GCC unroll 4
      for (int i = 0; i < 4; ++i) {
        left = hn::NegMulAdd(along[i][half], along[i][half], left);
        if (i >= 2) prefer(best[half][i + 1], left, choice);
      }
    }
  }
}

void voteInLanes(const Matches& matches, const Eigen::Matrix<int, kProposals, kProposers>& proposers,
                 int pair, std::span<Votes* const> voters) {
  Proposals proposals;
  propose(matches, proposers, proposals);
  for (int first = 0; first < std::ssize(voters); first += 2 * kMatchLanes) {
    Lanes at[2][Matches::ColsAtCompileTime];
    for (int half = 0; half < 2; ++half) {
      for (int part = 0; part < Matches::ColsAtCompileTime; ++part)
        at[half][part] = hn::LoadU(kMatchTag, matches.col(part).data() + first + half * kMatchLanes);
    }
    // Four ballots to a word.
    std::int32_t words[kMotionModels][kBallotsOfPair / 4][2 * kMatchLanes] = {};
    for (int ballot = 0; ballot < kBallotsOfPair; ++ballot) {
      VoteLanes best[2][kMotionModels];
#pragma GCC unroll 2
      for (int half = 0; half < 2; ++half) {
#pragma GCC unroll 8
        for (VoteLanes& least : best[half])
          least = hn::Set(kVoteTag, std::numeric_limits<std::int32_t>::max());
        voteBetweenViews(proposals, ballot, at[half], best[half]);
      }
      voteOnSubspaces(proposals, ballot, at, best);
#pragma GCC unroll 16
      for (int i = 0; i < 2 * kMotionModels; ++i) {
        std::int32_t* word = words[i / 2][ballot / 4] + i % 2 * kMatchLanes;
        const VoteLanes vote = hn::And(best[i % 2][i / 2], hn::Set(kVoteTag, 0xFF));
        hn::StoreU(hn::Or(hn::ShiftLeft<8>(hn::LoadU(kVoteTag, word)), vote), kVoteTag, word);
      }
    }
    for (int lane = 0; lane < 2 * kMatchLanes && first + lane < std::ssize(voters); ++lane) {
      Votes& votes = *voters[first + lane];
      votes.asked |= 1 << pair;
      for (int model = 0; model < kMotionModels; ++model) {
#pragma GCC unroll 4
        for (int word = 0; word < kBallotsOfPair / 4; ++word)
          std::memcpy(&votes.cast[model][pair * kBallotsOfPair + 4 * word], &words[model][word][lane], 4);
      }
    }
  }
}

/// Turns a count of like votes into an agreement.
struct Turnout {
  float pairs;
  float scale = 1 / (kBallotsOfPair * (pairs + 1));

  HWY_INLINE Turnout(const Votes& one, const Votes& other)
      : pairs(static_cast<float>(std::popcount<std::uint8_t>(one.asked & other.asked))) {}

  HWY_INLINE float agreement(const Votes& one, const Votes& other, int model) const {
    const hn::CappedTag<std::uint8_t, 64> tag;
    constexpr int kBallots = kViewPairs * kBallotsOfPair;
    int alike = kBallots;
#pragma GCC unroll 8
    for (std::size_t i = 0; i < kBallots; i += hn::MaxLanes(tag)) {
      const auto both = hn::And(hn::Load(tag, &one.cast[model][i]), hn::Load(tag, &other.cast[model][i]));
      alike -= static_cast<int>(hn::CountTrue(tag, hn::Eq(both, hn::Zero(tag))));
    }
    return (static_cast<float>(alike) - pairs * kBallotsOfPair / kProposalsInBallot) * scale;
  }
};

float agreementOfTwo(const Votes& one, const Votes& other, int model) {
  return Turnout(one, other).agreement(one, other, model);
}

HWY_INLINE float squaredGap(const TrackRecord::Direction& one, const TrackRecord::Direction& other) {
  Lanes sum = each(0);
#pragma GCC unroll 4
  for (int i = 0; i < TrackRecord::Direction::RowsAtCompileTime; i += kMatchLanes) {
    const Lanes gap = hn::LoadU(kMatchTag, one.data() + i) - hn::LoadU(kMatchTag, other.data() + i);
    sum = hn::MulAdd(gap, gap, sum);
  }
  return hn::GetLane(hn::SumOfLanes(kMatchTag, sum));
}

void compareInLanes(const TrackRecord* records, const Votes* votes, const LinkTile& tile, float* columns) {
  constexpr int kAhead = 4;
  const auto fetch = [](const auto& record) {
#pragma GCC unroll 16
    for (std::size_t line = 0; line < sizeof record; line += 64)
      hwy::Prefetch(reinterpret_cast<const char*>(&record) + line);
  };
  for (int link = 0; link < kLinks; ++link) {
    for (int next = link == 0 ? 0 : link + kAhead; next <= std::min(link + kAhead, kLinks - 1); ++next) {
      fetch(records[tile.to[next]]);
      fetch(votes[tile.to[next]]);
    }
    const TrackRecord& one = records[tile.from[link]];
    const TrackRecord& other = records[tile.to[link]];
    const Votes& own = votes[tile.from[link]];
    const Votes& others = votes[tile.to[link]];
    float* channel = columns + link;
    const auto write = [&](float value) {
      *channel = value;
      channel += kLinks;
    };
    write(2 - squaredGap(one.sharp, other.sharp));
    write(2 - squaredGap(one.blunt, other.blunt));
    const Turnout turnout(own, others);
#pragma GCC unroll 8
    for (int model = 0; model < kMotionModels; ++model) write(4 * turnout.agreement(own, others, model));
    write(turnout.pairs / kViewPairs);
    write(roughLog(squaredGap(one.near, other.near) + 1e-3F));
    write(roughLog(squaredGap(one.wide, other.wide) + 1e-4F));
    const Eigen::Vector2f apart = other.place - one.place;
    write(roughLog(10 * apart.squaredNorm() + 1e-3F));
    write(roughLog(squaredGap(one.motion, other.motion) + 1) - 1);
#pragma GCC unroll 2
    for (const TrackRecord* end : {&one, &other})
      write(roughLog((other.shift - one.shift - end->slope * apart).squaredNorm() + 1) - 1);
#pragma GCC unroll 2
    for (const TrackRecord* end : {&one, &other}) {
#pragma GCC unroll 8
      for (const float trait : end->traits) write(trait);
    }
  }
}

}  // namespace escm::core::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace escm::core {

HWY_EXPORT(voteInLanes);
HWY_EXPORT(agreementOfTwo);
HWY_EXPORT(compareInLanes);

void holdBallots(const Matches& matches, const Eigen::Matrix<int, kProposals, kProposers>& proposers,
                 int pair, std::span<Votes* const> voters) {
  HWY_DYNAMIC_DISPATCH(voteInLanes)(matches, proposers, pair, voters);
}

float agreementOf(const Votes& one, const Votes& other, MotionModel model) {
  return HWY_DYNAMIC_DISPATCH(agreementOfTwo)(one, other, static_cast<int>(model));
}

void compareTracks(const TrackRecord* records, const Votes* votes, const LinkTile& tile, float* columns) {
  HWY_DYNAMIC_DISPATCH(compareInLanes)(records, votes, tile, columns);
}

}  // namespace escm::core
#endif

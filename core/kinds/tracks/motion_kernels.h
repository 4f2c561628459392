#pragma once

#include <bit>
#include <cstdint>

#include "core/features/links.h"

// The hot loops of the evidence on tracks.
namespace escm::core {

/// Rigid motions. Between two views: that of a plane and that of a solid under an affine camera, and that of
/// a solid under perspective. Through all views: the subspaces of a plane and of a solid.
enum class MotionModel { Plane, Solid, Perspective, PlaneSubspace, SolidSubspace };
inline constexpr int kMotionModels = 5;
/// Eight tracks propose a motion of each model. Eight proposals make a ballot, in which each track votes for
/// the one that fits it best.
inline constexpr int kProposers = 8;
inline constexpr int kProposalsInBallot = 8;
inline constexpr int kBallotsOfPair = 16;
inline constexpr int kProposals = kProposalsInBallot * kBallotsOfPair;
inline constexpr int kViewPairs = 8;

/// A track's votes. Each has one bit set, or none if the track was not seen in that pair of views.
struct alignas(64) Votes {
  std::array<std::array<std::uint8_t, kViewPairs * kBallotsOfPair>, kMotionModels> cast{};
  /// A bit for each pair of views.
  std::uint8_t asked = 0;
};

inline constexpr int kSubspaceFeatures = 9;
/// Rows of x, y, x' and y', and then a track's leading features.
using Matches = Eigen::Matrix<float, Eigen::Dynamic, 4 + kSubspaceFeatures>;
/// Kernels read matches this many at a time, so there must be a multiple.
inline constexpr int kMatchesAtOnce = 32;

/// `proposers` holds rows of the matches. Each of the first `voters.size()` rows votes, as pair number
/// `pair`.
void holdBallots(const Matches& matches, const Eigen::Matrix<int, kProposals, kProposers>& proposers,
                 int pair, std::span<Votes* const> voters);

/// The share of the ballots in which two tracks voted alike, beyond chance. It is lowered if they shared few.
float agreementOf(const Votes& one, const Votes& other, MotionModel model);

/// All that links need to know of a track in one clip.
struct TrackRecord {
  using Direction = Eigen::Matrix<float, 16, 1>;
  static constexpr int kTraits = 8;

  /// Whitened for little noise and for much; and smoothed over the nearest tracks, and over many.
  Direction sharp, blunt, near, wide;
  /// Its places less their mean, in units of the noise.
  Direction motion;
  /// Its mean place, how far it went, and how that changes with place around it.
  Eigen::Vector2f place, shift;
  Eigen::Matrix2f slope;
  std::array<float, kTraits> traits;
};

/// The channels that compare two tracks. The traits of each end follow them.
inline constexpr int kComparisons = 9 + kMotionModels;

/// Writes kComparisons + 2 kTraits columns.
void compareTracks(const TrackRecord* records, const Votes* votes, const LinkTile& tile, float* columns);

/// About a quarter of the natural logarithm of a square, read from its exponent: lengths that differ by a
/// factor of 50 then span 2.
inline float roughLog(float square) {
  return static_cast<float>(std::bit_cast<std::int32_t>(square) - std::bit_cast<std::int32_t>(1.0F)) *
         2.066e-8F;
}

}  // namespace escm::core

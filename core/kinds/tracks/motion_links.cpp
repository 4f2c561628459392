#include "core/kinds/tracks/motion_links.h"

#include <Eigen/LU>
#include <cmath>

#include "core/base/components.h"
#include "core/base/quantile.h"
#include "core/cluster/affinity.h"
#include "core/cluster/spread.h"
#include "core/features/correlation.h"
#include "core/features/features.h"
#include "core/kinds/tracks/dominant_motion.h"

namespace escm::core {
namespace {

constexpr int kClipTraits = 3;
constexpr std::array<LinkChannel, 1 + kComparisons + 2 * TrackRecord::kTraits + kClipTraits> kMotionChannels{{
    {"Both are present"},
    {"Correlation", true},
    {"Correlation, for much noise"},
    {"Votes alike, for a plane"},
    {"Votes alike", true},
    {"Votes alike, in perspective"},
    {"Votes alike, for a plane's subspace"},
    {"Votes alike, for a solid's subspace"},
    {"Ballots shared"},
    {"Unlike neighbours"},
    {"Unlike surroundings"},
    {"Distance"},
    {"Difference in motion"},
    {"Off the first's flow"},
    {"Off the second's flow"},
    // The rest are traits of each end, and of the clip.
}};
constexpr int kGuides = 12;
constexpr int kGuideReferences = 1024;
constexpr int kDirections = TrackRecord::Direction::RowsAtCompileTime;

float medianOf(const Eigen::Ref<const Eigen::ArrayXf>& values) {
  std::vector<float> copy(values.begin(), values.end());
  return quantileOf(copy, 0.5);
}

class MotionSheet : public LinkSheet {
 public:
  MotionSheet(const Clip& clip, Random random, const Monitor& monitor) : records_(clip.size()) {
    points = clip.points;
    if (points.empty()) return;
    const Matrix coordinates = singularCoordinates(withConstantRow(clip.places, 1), kDirections);
    // The last directions hold little but noise.
    const Eigen::ArrayXf roughness = coordinates.bottomRows<2>().colwise().squaredNorm();
    const float noise = medianOf(roughness) + 1e-8F;
    const Matrix sharp = correlate(coordinates, noise, monitor);
    const std::vector<ViewPair> pairs = viewPairsOf(clip, sharp, random);
    votes_ = votesOf(clip, pairs, neighbours, random, monitor);
    weighNeighboursByVotes();
    smoothOverNeighbours(random);
    const float usualMotion = measureMotions(clip, 1 / std::sqrt(noise));

    const DominantMotion dominant = dominantMotionOf(clip.size(), pairs);
    for (int track = 0; track < clip.size(); ++track) {
      const Around around = lookAround(track, dominant);
      records_[track].slope = around.slope;
      records_[track].traits = {around.motion - 1,          around.distance,
                                dominant.offsets(track, 0), dominant.offsets(track, 1),
                                around.offsets[0],          around.offsets[1],
                                clip.shareSeen[track],      roughLog(0.3F + roughness[track] / noise)};
    }
    traits_ << roughLog(noise * 1e6F), roughLog(1 + usualMotion) - 1, dominant.parallax;
  }

  void describe(const LinkTile& tile, Eigen::Ref<LinkTable> evidence) const override {
    evidence.col(0).setOnes();
    compareTracks(records_.data(), votes_.data(), tile, evidence.col(1).data());
    evidence.rightCols<kClipTraits>().rowwise() = traits_;
  }

 private:
  /// Means over a track's neighbours, and the flow that fits them.
  struct Around {
    float motion = 0;
    float distance = 0;
    Eigen::Array2f offsets = Eigen::Array2f::Zero();
    Eigen::Matrix2f slope = Eigen::Matrix2f::Zero();
  };

  /// Finds the neighbours, and returns the sharp features.
  Matrix correlate(const Matrix& coordinates, float noise, const Monitor& monitor) {
    const int size = static_cast<int>(coordinates.cols());
    const int rows = static_cast<int>(coordinates.rows());
    const float least = static_cast<float>(size) * (6 * noise + 2.5e-7F);
    Matrix both(2 * rows, size);
    both << whitened(coordinates, rows, least), whitened(coordinates, rows, 50 * least);
    for (int track = 0; track < size; ++track) {
      records_[track].sharp.setZero().head(rows) = both.col(track).head(rows);
      records_[track].blunt.setZero().head(rows) = both.col(track).tail(rows);
    }
    neighbours = correlatedNeighbours(both * std::sqrt(0.5F), referenceColumns(points, kGuideReferences),
                                      std::min(kGuides, size / 8 + 3), monitor);
    return both.topRows(rows);
  }

  void weighNeighboursByVotes() {
    for (int track = 0; track < neighbours.cols(); ++track) {
      for (SparseMatrix::InnerIterator link(neighbours, track); link; ++link) {
        const float agreement =
            std::max(0.0F, agreementOf(votes_[track], votes_[link.index()], MotionModel::Solid));
        link.valueRef() *= link.value() * (agreement + 0.1F) * (agreement + 0.1F);
      }
    }
  }

  /// Random values spread over the graph grow alike within each of its pieces.
  void smoothOverNeighbours(Random& random) {
    SparseMatrix walk = symmetrised(neighbours);
    const int size = static_cast<int>(walk.cols());
    for (int track = 0; track < size; ++track) walk.col(track) /= walk.col(track).sum() + 1e-20F;
    Matrix values(kDirections, size);
    for (float& value : values.reshaped()) value = random.uniform(-1, 1);
    Matrix next = values;
    for (const auto& [steps, smoothed] :
         {std::pair(3, &TrackRecord::near), std::pair(13, &TrackRecord::wide)}) {
      for (int step = 0; step < steps; ++step) {
        spreadBlock(walk, values, 1, 0, next.setZero(), 0, size);
        values.swap(next);
      }
      for (int track = 0; track < size; ++track) records_[track].*smoothed = values.col(track).normalized();
    }
  }

  /// Returns the median track's squared motion against the mean one.
  float measureMotions(const Clip& clip, float scale) {
    TrackRecord::Direction mean = TrackRecord::Direction::Zero();
    for (int track = 0; track < clip.size(); ++track) {
      TrackRecord& record = records_[track];
      const Eigen::Map<const Eigen::Matrix2Xf> places(clip.places.col(track).data(), 2, clip.views());
      record.place = places.rowwise().mean();
      record.shift = scale * (places.rightCols<1>() - places.col(0));
      record.motion.setZero().head(places.size()) =
          (places.colwise() - record.place).reshaped() * scale / std::sqrt(static_cast<float>(clip.views()));
      mean += record.motion / clip.size();
    }
    return medianOf(Eigen::ArrayXf::NullaryExpr(
        clip.size(), [&](Eigen::Index track) { return (records_[track].motion - mean).squaredNorm(); }));
  }

  Around lookAround(int track, const DominantMotion& dominant) const {
    const TrackRecord& own = records_[track];
    const float total = neighbours.col(track).sum() + 1e-20F;
    Around around;
    Eigen::Matrix2f spread = 1e-5F * Eigen::Matrix2f::Identity();
    for (SparseMatrix::InnerIterator link(neighbours, track); link; ++link) {
      const TrackRecord& other = records_[link.index()];
      const float share = link.value() / total;
      const Eigen::Vector2f apart = other.place - own.place;
      around.motion += share * roughLog(1 + (other.motion - own.motion).squaredNorm());
      around.distance += share * roughLog(100 * apart.squaredNorm() + 1e-2F);
      around.offsets += share * dominant.offsets.row(link.index()).transpose();
      around.slope += share * (other.shift - own.shift) * apart.transpose();
      spread += share * apart * apart.transpose();
    }
    around.slope *= spread.inverse();
    return around;
  }

  std::vector<TrackRecord> records_;
  std::vector<Votes> votes_;
  Eigen::RowVector3f traits_;
};

std::unique_ptr<LinkSheet> motionSheet(const Windows& windows, const Problem& /*problem*/, Stretch stretch,
                                       Stretch /*knowable*/, const Monitor& monitor) {
  return std::make_unique<MotionSheet>(
      clipOf(std::span(windows.windows).subspan(stretch.first, stretch.size()), monitor),
      Random(stretch.first, stretch.size()), monitor);
}

}  // namespace

const LinkEvidence kLinksByMotion{.subject = LinkSubject::Tracks,
                                  .channels = kMotionChannels,
                                  .sheet = motionSheet,
                                  .reach = 4,
                                  .margin = 3,
                                  .walkedLinks = 7,
                                  .farLinks = 9,
                                  .signless = true};

}  // namespace escm::core

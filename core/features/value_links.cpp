#include "core/features/value_links.h"

#include <cmath>

#include "core/base/quantile.h"
#include "core/features/links.h"
#include "core/features/nearness.h"

namespace escm::core {
namespace {

constexpr std::array<LinkChannel, 7> kValueChannels{{{"Both are present"},
                                                     {"Likeness", true},
                                                     {"Gap", true},
                                                     {"Gap, against the nearest points"},
                                                     {"Gap, against all points"},
                                                     {"Gap in level, with its sign"},
                                                     {"Nearness on the map"}}};
/// Below this, a squared gap between unit columns is rounding error.
constexpr float kLeastSquare = 1e-12F;

class ValueSheet : public LinkSheet {
 public:
  /// `other` is a snapshot next to this one, if there is one that it may know.
  ValueSheet(const Snapshot& snapshot, const Snapshot* other, bool signless)
      : features_(snapshot.features), signless_(signless), nearby_(snapshot.size()) {
    points = snapshot.points;
    neighbours = snapshot.neighbours;
    if (points.empty()) return;
    nearby_.setConstant(kLeastSquare);
    for (int point = 0; point < snapshot.size(); ++point) {
      for (SparseMatrix::InnerIterator link(neighbours, point); link; ++link)
        nearby_[point] = std::max(nearby_[point], squaredGap(point, link.index()));
    }
    std::vector<float> squares = other ? gapsOfNeighboursIn(*other, snapshot) : std::vector<float>();
    if (squares.empty()) {
      squares.assign(nearby_.begin(), nearby_.end());
    } else {
      unusual_ = unusualSquare(squares);
    }
    usual_ = quantileOf(squares, 0.75) + kLeastSquare;
    const Vector mean = features_.rowwise().mean();
    whole_ = signless ? 1 : (features_.colwise() - mean).colwise().squaredNorm().mean() + kLeastSquare;
    levels_ = snapshot.plain.colwise().mean();
    levels_ -= levels_.mean();
    levels_ *= signless ? 0 : std::sqrt(whole_ / (levels_.square().mean() + kLeastSquare));
  }

  /// Points that lie side by side share their true changes, however far noise has parted their values.
  void addPlaces(Matrix places, const Monitor& monitor) {
    constexpr int kBeside = 20;
    places_ = std::move(places);
    const SparseMatrix beside = nearestNeighbours(places_, kBeside, monitor);
    neighbours += 0.5F * beside;
    spacings_.setConstant(places_.cols(), kLeastSquare);
    for (int point = 0; point < beside.cols(); ++point) {
      for (SparseMatrix::InnerIterator link(beside, point); link; ++link)
        spacings_[point] =
            std::max(spacings_[point], (places_.col(point) - places_.col(link.index())).squaredNorm());
    }
  }

  void describe(const LinkTile& tile, Eigen::Ref<LinkTable> evidence) const override {
    LinkValues squares;
    for (int link = 0; link < kLinks; ++link) squares[link] = squaredGap(tile.from[link], tile.to[link]);
    const LinkValues nearby = nearby_(tile.from);
    // From -2 to 2, so that training starts well.
    const auto against = [&](const auto& square) { return 4 * (squares / (squares + square)).sqrt() - 2; };
    evidence.col(0).setOnes();
    evidence.col(1) = (-2 * squares / nearby.max(unusual_)).max(-30.0F).exp();
    evidence.col(2) = against(3 * usual_);
    evidence.col(3) = against(3 * nearby);
    evidence.col(4) = against(whole_);
    // Unlike a length, this can be averaged over time until its noise is gone.
    const LinkValues rise = levels_(tile.to) - levels_(tile.from);
    evidence.col(5) = 3 * rise * (rise.square() + 4 * usual_).rsqrt();
    evidence.col(6).setZero();
    for (int link = 0; link < kLinks && places_.size() > 0; ++link) {
      const float apart = (places_.col(tile.from[link]) - places_.col(tile.to[link])).squaredNorm();
      evidence(link, 6) = 3 / (1 + 2 * apart / spacings_[tile.from[link]]);
    }
  }

 private:
  float squaredGap(int one, int other) const {
    const float apart = (features_.col(one) - features_.col(other)).squaredNorm();
    return signless_ ? std::min(apart, (features_.col(one) + features_.col(other)).squaredNorm()) : apart;
  }

  /// How far apart the neighbours of another snapshot are in this one: the size of noise and of usual change.
  std::vector<float> gapsOfNeighboursIn(const Snapshot& other, const Snapshot& snapshot) const {
    constexpr int kSampled = 256;
    const std::vector<int> here = columnsIn(snapshot, other);
    std::vector<float> squares;
    for (int point = 0; point < other.size(); point += 1 + other.size() / kSampled) {
      for (SparseMatrix::InnerIterator link(other.neighbours, point); link && here[point] >= 0; ++link) {
        if (here[link.index()] >= 0) squares.push_back(squaredGap(here[point], here[link.index()]));
      }
    }
    return squares;
  }

  Matrix features_;
  bool signless_;
  Matrix places_;
  /// The squared distance to the furthest of those beside each point.
  Eigen::ArrayXf spacings_;
  /// The mean of each point's values, with the spread of the features.
  Eigen::ArrayXf levels_;
  // Squared gaps: to each point's furthest neighbour, of a usual and an unusual link, and to the mean.
  Eigen::ArrayXf nearby_;
  float usual_ = 0;
  float unusual_ = 0;
  float whole_ = 0;
};

template <bool kSignless>
std::unique_ptr<LinkSheet> valueSheet(const Windows& windows, const Problem& problem, Stretch stretch,
                                      Stretch knowable, const Monitor& monitor) {
  const int t = stretch.first;
  const int other = t > knowable.first ? t - 1 : t + 1;
  auto sheet = std::make_unique<ValueSheet>(
      problem.snapshots[t], other < knowable.end ? &problem.snapshots[other] : nullptr, kSignless);
  if (windows.places.rows() > 0) sheet->addPlaces(windows.places(Eigen::all, sheet->points), monitor);
  return sheet;
}

template <bool kSignless, bool kSeries>
constexpr LinkEvidence kValueLinks{.subject = LinkSubject::Values,
                                   .channels = kValueChannels,
                                   .sheet = valueSheet<kSignless>,
                                   .margin = 8,
                                   .likeness = 1,
                                   .signless = kSignless,
                                   .series = kSeries};

}  // namespace

const LinkEvidence kLinksByDistance = kValueLinks<false, false>;
const LinkEvidence kLinksOfSeries = kValueLinks<false, true>;
const LinkEvidence kLinksByAngle = kValueLinks<true, false>;

float unusualSquare(std::vector<float>& squares) {
  // About 2.7 standard deviations of normal noise in one dimension, and twice the usual length in eight.
  constexpr float kSpreads = 8;
  const float median = quantileOf(squares, 0.5);
  return median + kSpreads * (quantileOf(squares, 0.75) - median);
}

}  // namespace escm::core

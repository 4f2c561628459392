#include "core/kinds/tracks/motion_similarity.h"

#include <algorithm>
#include <cmath>

#include "core/base/random.h"
#include "core/features/correlation.h"
#include "core/kinds/tracks/preferences.h"

namespace escm::core {
namespace {

constexpr int kMotionNeighbours = 32;
/// Among denser tracks the neighbours would be too close to hold a body together.
constexpr int kMotionReferences = 400;
constexpr int kPreferred = kBatch / 10;
/// What two tracks that share no preference keep of their correlation.
constexpr float kAgreementFloor = 0.5F;
/// Agreement over a few frame pairs counts for less, as if there were this many more without any.
constexpr float kDoubtPairs = 3;
constexpr int kAnchors = 24;

using Bits = Eigen::Matrix<std::uint64_t, Eigen::Dynamic, Eigen::Dynamic>;

struct FramePair {
  int from = 0;
  int to = 0;
};

/// Consecutive frames serve short tracks, and distant ones show slow motions.
std::vector<FramePair> framePairs(int frames) {
  std::vector<FramePair> pairs{{0, frames - 1}};
  for (const int gap : {1, std::max(2, frames / 2)}) {
    for (int from = 0; from + gap < frames; ++from) pairs.push_back({from, from + gap});
  }
  return pairs;
}

/// Under an affine camera, the points (x, y, x', y') of a rigid body in two frames lie in one hyperplane.
Eigen::Vector4f normalThrough(const Eigen::Matrix4f& corners) {
  const Eigen::Matrix<double, 4, 3> edges =
      (corners.rightCols<3>().colwise() - corners.col(0)).cast<double>();
  const auto minor = [&](int i, int j) { return edges(i, 0) * edges(j, 1) - edges(j, 0) * edges(i, 1); };
  const auto volume = [&](int i, int j, int k) {
    return edges(i, 2) * minor(j, k) - edges(j, 2) * minor(i, k) + edges(k, 2) * minor(i, j);
  };
  return Eigen::Vector4d(volume(1, 2, 3), -volume(0, 2, 3), volume(0, 1, 3), -volume(0, 1, 2))
      .normalized()
      .cast<float>();
}

/// The tracks that are seen in both frames of a pair.
class Matches {
 public:
  Matches(const Window& window, FramePair pair) : window_(window), pair_(pair) {
    for (int track = 0; track < window.size(); ++track) {
      if (has(track)) tracks.push_back(track);
    }
  }

  bool has(int track) const {
    return window_.seen(0, track) <= pair_.from && window_.seen(1, track) > pair_.to;
  }

  Eigen::Vector4f operator[](int track) const {
    const auto positions = window_.values.col(track);
    return {positions[2 * pair_.from], positions[2 * pair_.from + 1], positions[2 * pair_.to],
            positions[2 * pair_.to + 1]};
  }

  /// Four tracks that short walks on the guide lead to from one: likely on one body, yet spread over it.
  Eigen::Matrix4f draw(const SparseMatrix& guide, Random& random) const {
    constexpr int kLongestWalk = 4;
    constexpr int kGuidedAttempts = 30;
    const auto any = [&] { return tracks[random.below(static_cast<int>(tracks.size()))]; };
    std::array<int, 4> chosen{any(), -1, -1, -1};
    const int walk = 1 + random.below(kLongestWalk);
    for (int have = 1, attempt = 0; have < 4; ++attempt) {
      int track = attempt < kGuidedAttempts ? chosen[0] : any();
      for (int step = 0; step < walk && attempt < kGuidedAttempts; ++step) {
        const int first = guide.outerIndexPtr()[track];
        const int links = guide.outerIndexPtr()[track + 1] - first;
        if (links > 0) track = guide.innerIndexPtr()[first + random.below(links)];
      }
      if (has(track) && std::ranges::count(chosen, track) == 0) chosen[have++] = track;
    }
    Eigen::Matrix4f corners;
    for (int i = 0; i < 4; ++i) corners.col(i) = (*this)[chosen[i]];
    return corners;
  }

  std::vector<int> tracks;

 private:
  const Window& window_;
  FramePair pair_;
};

/// A column for each track: the hypotheses that it prefers, and the frame pairs in which it had a say.
struct Preferences {
  Bits preferred;
  Bits asked;
};

Preferences gatherPreferences(const Window& window, const SparseMatrix& guide, int stream,
                              const Monitor& monitor) {
  const std::vector<FramePair> pairs = framePairs(window.steps());
  const int count = static_cast<int>(pairs.size());
  Preferences preferences{Bits::Zero(count * kBatchWords, window.size()),
                          Bits::Zero(count / 64 + 1, window.size())};
  HypothesisBatch batch;
  for (int index = 0; index < count; ++index) {
    monitor.checkStop();
    const Matches matches(window, pairs[index]);
    if (matches.tracks.size() <= 4) continue;
    Random random(stream, index);
    for (int h = 0; h < kBatch; ++h) {
      const Eigen::Matrix4f corners = matches.draw(guide, random);
      const Eigen::Vector4f normal = normalThrough(corners);
      for (int part = 0; part < 4; ++part) batch.parts[part][h] = normal[part];
      // Four tracks in one plane fix no hyperplane, and then none prefers this one.
      batch.parts[4][h] = normal.isZero() ? 1 : -normal.dot(corners.col(0));
    }
    for (const int track : matches.tracks) {
      markPreferred(batch, matches[track], kPreferred, &preferences.preferred(index * kBatchWords, track));
      preferences.asked(index / 64, track) |= std::uint64_t{1} << (index % 64);
    }
  }
  return preferences;
}

/// The references' bits, word by word, as countShared takes them.
Bits bitsOf(const Bits& bits, const std::vector<int>& references) {
  Bits rows = Bits::Zero((std::ssize(references) + 7) / 8 * 8, bits.rows());
  rows.topRows(references.size()) = bits(Eigen::all, references).transpose();
  return rows;
}

void sharedWith(const Bits& bits, int track, const Bits& others, Eigen::ArrayXf& shared) {
  shared.resize(others.rows());
  countShared({bits.col(track).data(), static_cast<std::size_t>(bits.rows())}, others.data(),
              static_cast<int>(others.rows()), shared.data());
}

}  // namespace

void addMotionSimilarity(Snapshot& snapshot, const Window& window, int stream, const Monitor& monitor) {
  const std::vector<int> references = referenceColumns(snapshot.points, kMotionReferences);
  const SparseMatrix guide =
      correlatedNeighbours(snapshot.features, references, std::min(16, window.size() / 8 + 3), monitor);
  const Preferences preferences = gatherPreferences(window, guide, stream, monitor);
  const Preferences others{bitsOf(preferences.preferred, references), bitsOf(preferences.asked, references)};

  // Two tracks are weakly linked if they are like the same anchor. That decides which pieces of the sparse
  // graph belong together when there are more pieces than clusters.
  const int spacing = static_cast<int>(references.size()) / kAnchors + 1;
  Matrix& anchors = snapshot.background;
  anchors.resize(std::ssize(references) / spacing, window.size());
  const auto reweigh = [&](int track, Eigen::Ref<Eigen::ArrayXf> similarities) {
    thread_local Eigen::ArrayXf agreed;
    thread_local Eigen::ArrayXf asked;
    sharedWith(preferences.preferred, track, others.preferred, agreed);
    sharedWith(preferences.asked, track, others.asked, asked);
    similarities *=
        (agreed / (kPreferred * (asked + kDoubtPairs)) + kAgreementFloor).head(similarities.size()) *
        (1 / (1 + kAgreementFloor));
    for (int anchor = 0; anchor < anchors.rows(); ++anchor)
      anchors(anchor, track) = similarities[anchor * spacing];
  };
  snapshot.neighbours =
      correlatedNeighbours(snapshot.features, references, kMotionNeighbours, monitor, reweigh);
  anchors = anchors.array().max(0.02F).square().square().square();
  anchors.array().colwise() /= anchors.rowwise().sum().array().sqrt().eval();
}

}  // namespace escm::core

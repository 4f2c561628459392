#include "core/kinds/tracks/motion_similarity.h"

#include <algorithm>
#include <cmath>

#include "core/features/correlation.h"
#include "core/kinds/tracks/ballots.h"

namespace escm::core {
namespace {

constexpr int kMotionNeighbours = 32;
/// Among denser tracks the neighbours would be too close to hold a body together.
constexpr int kMotionReferences = 400;
/// What two tracks that never vote alike keep of their correlation.
constexpr float kAgreementFloor = 0.5F;
constexpr int kAnchors = 24;

}  // namespace

void addMotionSimilarity(Snapshot& snapshot, const Window& window, int stream, const Monitor& monitor) {
  const std::vector<int> references = referenceColumns(snapshot.points, kMotionReferences);
  const SparseMatrix guide =
      correlatedNeighbours(snapshot.features, references, std::min(16, window.size() / 8 + 3), monitor);
  const Clip clip = clipOf({&window, 1}, monitor);
  Random random(stream);
  const std::vector<Votes> votes =
      votesOf(clip, viewPairsOf(clip, snapshot.features, random), guide, random, monitor);

  // Two tracks are weakly linked if they are like the same anchor. That decides which pieces of the sparse
  // graph belong together when there are more pieces than clusters.
  const int spacing = static_cast<int>(references.size()) / kAnchors + 1;
  Matrix& anchors = snapshot.background;
  anchors.resize(std::ssize(references) / spacing, window.size());
  const auto reweigh = [&](int track, Eigen::Ref<Eigen::ArrayXf> similarities) {
    for (int i = 0; i < similarities.size(); ++i)
      similarities[i] *=
          (agreementOf(votes[track], votes[references[i]], MotionModel::Solid) + kAgreementFloor) /
          (1 + kAgreementFloor);
    for (int anchor = 0; anchor < anchors.rows(); ++anchor)
      anchors(anchor, track) = similarities[anchor * spacing];
  };
  snapshot.neighbours =
      correlatedNeighbours(snapshot.features, references, kMotionNeighbours, monitor, reweigh);
  anchors = anchors.array().max(0.02F).square().square().square();
  anchors.array().colwise() /= anchors.rowwise().sum().array().sqrt().eval();
}

}  // namespace escm::core

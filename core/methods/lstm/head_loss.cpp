#include "core/methods/lstm/head_loss.h"

#include <algorithm>

#include "core/base/parallel.h"

namespace escm::core {

/// The sums and scratch space of one block of points.
struct HeadLoss::Block {
  LossTerms loss;
  Matrix hiddenGradient;

  /// The examples that hold the current point. Neighbouring identities mostly share them.
  std::vector<int> active{};
  std::vector<int> wanted{};
  /// Active examples (padded) x (hidden + 1), and the partial sums of the gradient by it.
  Matrix input{};
  FloatBuffer inputGradient{};
  FloatBuffer output{};
  Vector residual{};

  void gather() {
    const Eigen::Map<const Matrix> sums(inputGradient.data(), kPartialSums, input.size());
    for (int e = 0; e < std::ssize(active); ++e) {
      for (int i = 0; i < hiddenGradient.rows(); ++i)
        hiddenGradient(i, active[e]) += sums.col(i * input.rows() + e).sum();
    }
  }

  void activateWanted(const Matrix& hidden, int outputs) {
    gather();
    active = wanted;
    input.setZero(paddedExamples(active.size()), hidden.rows() + 1);
    for (int e = 0; e < std::ssize(active); ++e) input.row(e) << hidden.col(active[e]).transpose(), 1;
    inputGradient = FloatBuffer(input.size() * kPartialSums);
    output = FloatBuffer(input.rows() * outputs);
  }
};

HeadLoss::HeadLoss(const Head& head, std::span<const Snapshot* const> snapshots, int dimension, float lambda,
                   float scale, const Monitor& monitor)
    : snapshots_(snapshots.size()), dimension_(dimension), lambda_(lambda), scale_(scale) {
  const std::size_t tileSize = static_cast<std::size_t>(dimension + 1) * kTile;
  parallelFor(static_cast<int>(snapshots.size()), [&](int index) {
    const Snapshot& snapshot = *snapshots[index];
    Arranged& arranged = snapshots_[index];
    arranged.columns = columnsByIdentity(snapshot.points, head.points);
    arranged.features.setZero(dimension, snapshot.size());
    arranged.features.topRows(snapshot.features.rows()) = snapshot.features;
    const int tiles = head.tiles();
    arranged.atoms = FloatBuffer(tiles * tileSize);
    for (int tile = 0; tile < tiles; ++tile) {
      monitor.checkStop();
      for (int place = 0; place < kTile; ++place) {
        const int atom = tile * kTile + place;
        if (atom >= head.points || arranged.columns[atom] < 0) continue;
        float* to = arranged.atoms.data() + tile * tileSize + place;
        for (int d = 0; d < dimension; ++d) to[d * kTile] = arranged.features(d, arranged.columns[atom]);
        to[dimension * kTile] = 1;
      }
    }
  });
}

void HeadLoss::trainPoint(Head& head, int point, const std::vector<Example>& examples, const Matrix& hidden,
                          const AdamStep& step, Block& block) const {
  block.wanted.clear();
  for (int e = 0; e < std::ssize(examples); ++e) {
    if (snapshots_[examples[e].snapshot].columns[point] >= 0) block.wanted.push_back(e);
  }
  if (block.wanted.empty()) return;
  const int outputs = head.tiles() * kTile;
  if (block.wanted != block.active) block.activateWanted(hidden, outputs);

  const TiledLayer layer{head.tiles(), head.hiddenSize + 1, static_cast<int>(block.input.rows()),
                         block.input.data()};
  LayerUpdate update = updateOf(head.weights, point * head.weightsPerPoint(), head.hiddenSize);
  update.inputGradient = block.inputGradient.data();
  layerForward(layer, update.weights, block.output.data());
  for (std::ptrdiff_t e = 0; e < std::ssize(block.active); ++e) {
    const Arranged& snapshot = snapshots_[examples[block.active[e]].snapshot];
    const std::ptrdiff_t column = snapshot.columns[point];
    const ExpressionLoss loss = expressionGradient(
        {head.tiles(), dimension_, snapshot.features.col(column).data(), snapshot.atoms.data(), point},
        lambda_, scale_, block.output.data() + e * outputs, block.residual.data());
    block.loss.reconstruction += 0.5 * loss.squaredResidual;
    block.loss.sparsity += lambda_ * loss.absoluteSum;
  }
  layerBackward(layer, block.output.data(), update, step);
}

LossTerms HeadLoss::train(Head& head, const std::vector<Example>& examples, const Matrix& hidden,
                          const AdamStep& step, Matrix& hiddenGradient, const Monitor& monitor) const {
  hiddenGradient.setZero(hidden.rows(), hidden.cols());
  constexpr int kBlockSize = 8;
  std::vector<std::pair<LossTerms, Matrix>> sums((head.points + kBlockSize - 1) / kBlockSize);
  parallelBlocks(head.points, kBlockSize, [&](int first, int count) {
    Block block{{}, hiddenGradient};
    block.residual.resize(dimension_);
    for (int point = first; point < first + count; ++point) {
      monitor.checkStop();
      trainPoint(head, point, examples, hidden, step, block);
    }
    block.gather();
    sums[first / kBlockSize] = {block.loss, std::move(block.hiddenGradient)};
  });
  // Added in a fixed order, so that the threads' timing cannot change the result.
  LossTerms loss;
  for (const auto& [terms, gradient] : sums) {
    loss += terms;
    hiddenGradient += gradient;
  }
  return loss;
}

}  // namespace escm::core

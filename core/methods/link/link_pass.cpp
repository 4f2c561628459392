#include "core/methods/link/link_pass.h"

#include <algorithm>

#include "core/base/product.h"
#include "core/methods/link/cell.h"
#include "core/methods/lstm/kernels.h"

namespace escm::core {

LinkPass::LinkPass(const LinkNetwork& network, bool learning)
    : network_(network),
      learning_(learning),
      emptyCell_(LinkTable::Zero(kLinks, network.hidden)),
      paired_(LinkTable::Ones(kLinks, 2 * network.hidden + 1)),
      mixed_(LinkTable::Ones(kLinks, LinkNetwork::kMixed + 1)),
      byInput_(kLinks, network.encoded() + network.hidden),
      gradient_(Vector::Zero(learning ? network.weights.size() : 0)) {}

void LinkPass::apply(Part part, const float* input, float* output) const {
  static_assert(kLinks == kTile);
  // The kernel's roles are swapped: its tile is of links, and its examples are this layer's outputs.
  const int outputs = network_.shapeOf(part.layer)[0];
  layerForward({1, part.count, outputs,
                network_.weights.data() + network_.offsetOf(part.layer) + part.first * outputs},
               input, output);
}

void LinkPass::read(const TileEvidence& evidence) {
  const int hidden = network_.hidden;
  const int encoded = network_.encoded();
  const int channels = evidence.channels;
  evidence_ = &evidence;
  snapshots_ = evidence.snapshots;
  stepCount_ = static_cast<int>(evidence.steps.size());
  while (std::ssize(steps_) < (learning_ ? stepCount_ : 1))
    steps_.push_back({LinkTable::Ones(kLinks, encoded + hidden + 1), LinkTable(kLinks, 4 * hidden),
                      emptyCell_, emptyCell_});
  states_.resize(kLinks, stepCount_ * hidden);
  if (learning_) byStates_.setZero(kLinks, states_.cols());
  shares_.resize(kLinks, std::ssize(evidence.reaches) * encoded);
  for (int sheet = 0; sheet < std::ssize(evidence.reaches); ++sheet) {
    apply({LinkNetwork::Encoder, evidence.reaches[sheet] ? channels : 0, channels},
          evidence.sheets.col(sheet * channels).data(), shares_.col(sheet * encoded).data());
  }
  const float* bias = network_.weights.data() + network_.inputs * encoded;
  const auto shareAt = [&](int column) {
    return column < 0 ? nullptr : shares_.col(column / channels * encoded).data();
  };
  for (int index = 0; index < stepCount_; ++index) {
    Step& step = steps_[learning_ ? index : 0];
    rectify(encoded, shareAt(evidence.steps[index].own), shareAt(evidence.steps[index].reach), bias,
            step.joined.data());
    const bool first = startsReading(index);
    std::copy_n(first ? emptyCell_.data() : states_.col((index - 1) * hidden).data(), emptyCell_.size(),
                step.joined.col(encoded).data());
    apply(whole(LinkNetwork::Gates), step.joined.data(), step.gates.data());
    const LinkTable& before = first ? emptyCell_ : steps_[learning_ ? index - 1 : 0].cell;
    advanceCell({hidden, step.gates.data(), before.data(), step.cell.data(), step.squashed.data(),
                 states_.col(index * hidden).data()});
  }
}

LinkValues LinkPass::logOdds(Vantage vantage) {
  const int hidden = network_.hidden;
  const bool hasFuture = vantage.future >= 0 && vantage.future < stepCount_ - snapshots_;
  chosen_ = {vantage.past, hasFuture ? stepCount_ - 1 - vantage.future : -1};
  for (int side = 0; side < 2; ++side) {
    std::copy_n(chosen_[side] < 0 ? emptyCell_.data() : states_.col(chosen_[side] * hidden).data(),
                emptyCell_.size(), paired_.col(side * hidden).data());
  }
  apply(whole(LinkNetwork::Mixer), paired_.data(), mixed_.data());
  const auto output = network_.weights.tail<LinkNetwork::kMixed + 1>();
  LinkValues sum = LinkValues::Zero();
  for (int unit = 0; unit < output.size(); ++unit) {
    mixed_.col(unit) = mixed_.col(unit).cwiseMax(0);
    sum += output[unit] * mixed_.col(unit).array();
  }
  return sum;
}

void LinkPass::applyBackward(Part part, const float* input, const float* byOutput, int wanted) {
  using Viewed = Eigen::Map<const Matrix>;
  const int outputs = network_.shapeOf(part.layer)[0];
  const int offset = network_.offsetOf(part.layer) + part.first * outputs;
  const Viewed slopes(byOutput, kLinks, outputs);
  multiply(slopes, Viewed(input, kLinks, part.count),
           Eigen::Map<Matrix>(&gradient_[offset], outputs, part.count), Transpose::Left, 1, 1);
  if (wanted > 0)
    multiply(slopes, Viewed(network_.weights.data() + offset, outputs, wanted), byInput_.leftCols(wanted));
}

void LinkPass::learn(const LinkValues& byLogOdds) {
  constexpr int kMixed = LinkNetwork::kMixed;
  const int hidden = network_.hidden;
  const auto output = network_.weights.tail<kMixed + 1>();
  gradient_.tail<kMixed + 1>() += mixed_.transpose().lazyProduct(byLogOdds.matrix());
  Eigen::Matrix<float, kLinks, kMixed> byMixed;
  for (int unit = 0; unit < kMixed; ++unit)
    byMixed.col(unit) = (mixed_.col(unit).array() > 0).select(output[unit] * byLogOdds, 0);
  applyBackward(whole(LinkNetwork::Mixer), paired_.data(), byMixed.data(), 2 * hidden);
  for (int side = 0; side < 2; ++side) {
    if (chosen_[side] >= 0)
      byStates_.middleCols(chosen_[side] * hidden, hidden) += byInput_.middleCols(side * hidden, hidden);
  }
}

void LinkPass::finishLearning() {
  const int hidden = network_.hidden;
  const int encoded = network_.encoded();
  LinkTable byGates(kLinks, 4 * hidden);
  LinkTable byCell = emptyCell_;
  const int channels = evidence_->channels;
  shares_.setZero();
  const auto part = [&](auto& table, int index) { return table.middleCols(index * hidden, hidden).array(); };
  for (int index = stepCount_ - 1; index >= 0; --index) {
    const Step& step = steps_[index];
    const bool first = startsReading(index);
    const auto input = part(step.gates, 0);
    const auto forget = part(step.gates, 1);
    const auto candidate = part(step.gates, 2);
    const auto output = part(step.gates, 3);
    const auto byState = part(byStates_, index);
    byCell.array() += byState * output * (1 - step.squashed.array().square());
    part(byGates, 0) = byCell.array() * candidate * input * (1 - input);
    part(byGates, 1) =
        byCell.array() * (first ? emptyCell_ : steps_[index - 1].cell).array() * forget * (1 - forget);
    part(byGates, 2) = byCell.array() * input * (1 - candidate.square());
    part(byGates, 3) = byState * step.squashed.array() * output * (1 - output);
    applyBackward(whole(LinkNetwork::Gates), step.joined.data(), byGates.data(), encoded + hidden);
    if (first) {
      byCell.setZero();
    } else {
      byCell.array() *= forget;
      part(byStates_, index - 1) += byInput_.middleCols(encoded, hidden).array();
    }
    // Written as a product, since a branch here cannot be predicted.
    auto byEncoded = byInput_.leftCols(encoded);
    byEncoded.array() *= (step.joined.leftCols(encoded).array() * 1e30F).min(1);
    gradient_.segment(network_.inputs * encoded, encoded) += byEncoded.colwise().sum();
    for (const int column : {evidence_->steps[index].own, evidence_->steps[index].reach}) {
      if (column >= 0) shares_.middleCols(column / channels * encoded, encoded) += byEncoded;
    }
  }
  for (int sheet = 0; sheet < std::ssize(evidence_->reaches); ++sheet) {
    applyBackward({LinkNetwork::Encoder, evidence_->reaches[sheet] ? channels : 0, channels},
                  evidence_->sheets.col(sheet * channels).data(), shares_.col(sheet * encoded).data(), 0);
  }
}

}  // namespace escm::core

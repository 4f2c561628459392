#pragma once

#include "core/methods/link/link_network.h"

namespace escm::core {

/// The snapshots, among those read, after which the two states are taken: that of the reader who comes from
/// the past, and that of the one from the future. A state is zero if its snapshot was not read that way.
struct Vantage {
  int past;
  int future = -1;
};

/// A tile of links on its way through the network, and back.
class LinkPass {
 public:
  /// With `learning`, every step is kept.
  LinkPass(const LinkNetwork& network, bool learning);

  /// The evidence must last until learning is finished.
  void read(const TileEvidence& evidence);
  LinkValues logOdds(Vantage vantage);

  // These need `learning`.

  /// Takes a loss's gradient by the result of the last logOdds().
  void learn(const LinkValues& byLogOdds);
  /// Carries what was learned since read() back through time.
  void finishLearning();
  /// By the weights, summed over tiles until it is cleared.
  Vector& gradient() { return gradient_; }
  /// Of one of TileEvidence::steps: the four gates one after another, and the cell.
  const LinkTable& gatesAt(int step) const { return steps_[step].gates; }
  const LinkTable& cellAt(int step) const { return steps_[step].cell; }

 private:
  struct Step {
    /// The encoded evidence, the state before, and ones for the bias.
    LinkTable joined;
    LinkTable gates;
    LinkTable cell;
    LinkTable squashed;
  };

  bool startsReading(int step) const { return step == 0 || step == snapshots_; }
  /// Some of a layer's inputs.
  struct Part {
    LinkNetwork::Layer layer;
    int first;
    int count;
  };
  Part whole(LinkNetwork::Layer layer) const { return {layer, 0, network_.shapeOf(layer)[1]}; }
  void apply(Part part, const float* input, float* output) const;
  /// Adds to the part's gradient, and gives that by the first `wanted` columns of its input.
  void applyBackward(Part part, const float* input, const float* byOutput, int wanted);

  const LinkNetwork& network_;
  bool learning_;
  const TileEvidence* evidence_ = nullptr;
  int snapshots_ = 0;
  int stepCount_ = 0;
  std::vector<Step> steps_;
  LinkTable emptyCell_;
  /// Each sheet's share of the encoder's sums, since two steps may read one sheet. Later, the gradient by it.
  LinkTable shares_;
  /// Step after step.
  LinkTable states_;
  LinkTable byStates_;
  /// Of the last logOdds(): the steps of its two states or -1, and the inputs of its layers.
  std::array<int, 2> chosen_{};
  LinkTable paired_;
  LinkTable mixed_;
  LinkTable byInput_;
  Vector gradient_;
};

}  // namespace escm::core

#pragma once

#include "core/features/links.h"

namespace escm::core {

/// One small LSTM that all links share. It reads a link's evidence snapshot by snapshot, from the past and
/// with the same weights from the future, and a read-out turns the two states into the link's log-odds.
struct LinkNetwork {
  /// Evidence -> Encoder -> Gates -> state; two states -> Mixer -> Output. The last column of each is its
  /// bias.
  enum Layer { Encoder, Gates, Mixer, Output, LayerCount };
  static constexpr int kMixed = 16;

  LinkSubject subject;
  int inputs;
  int hidden;
  /// Layer after layer, each with a row for each of its outputs.
  Vector weights{};

  int encoded() const { return (hidden + 1) / 2 * 4; }
  std::array<int, 2> shapeOf(Layer layer) const;
  int offsetOf(Layer layer) const;

  /// One layer's part of the weights, or of a gradient.
  auto layerOf(auto& all, Layer layer) const {
    const auto [rows, columns] = shapeOf(layer);
    return all.segment(offsetOf(layer), rows * columns).reshaped(rows, columns);
  }
};

/// Random weights, but for an output that gives every link the same odds.
LinkNetwork untrainedLinkNetwork(const LinkEvidence& evidence, int hidden, int seed);

}  // namespace escm::core

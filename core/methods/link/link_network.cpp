#include "core/methods/link/link_network.h"

#include <cmath>

#include "core/base/random.h"

namespace escm::core {

std::array<int, 2> LinkNetwork::shapeOf(Layer layer) const {
  const std::array<std::array<int, 2>, LayerCount> shapes{{{encoded(), inputs + 1},
                                                           {4 * hidden, encoded() + hidden + 1},
                                                           {kMixed, 2 * hidden + 1},
                                                           {1, kMixed + 1}}};
  return shapes[layer];
}

int LinkNetwork::offsetOf(Layer layer) const {
  int offset = 0;
  for (int before = 0; before < layer; ++before) {
    const auto [rows, columns] = shapeOf(static_cast<Layer>(before));
    offset += rows * columns;
  }
  return offset;
}

LinkNetwork untrainedLinkNetwork(const LinkEvidence& evidence, int hidden, int seed) {
  using enum LinkNetwork::Layer;
  // Every link pays for every unit, and for the square of their number.
  constexpr int kMostHidden = 256;
  if (hidden > kMostHidden)
    throw UsageError(AtFault{"hidden"}, "The link network takes --hidden up to {}, not {}.", kMostHidden,
                     hidden);
  LinkNetwork network{evidence.subject, evidence.inputs(), hidden};
  network.weights.setZero(network.offsetOf(LayerCount));
  Random random(seed);
  for (const LinkNetwork::Layer layer : {Encoder, Gates, Mixer}) {
    auto weights = network.layerOf(network.weights, layer);
    const float bound = std::sqrt(3 / static_cast<float>(weights.cols()));
    for (float& weight : weights.leftCols(weights.cols() - 1).reshaped())
      weight = random.uniform(-bound, bound);
  }
  // The forget gates start open, and odds start low, where they can rise as well as fall.
  network.layerOf(network.weights, Gates).rightCols<1>().segment(hidden, hidden).setOnes();
  network.weights[network.weights.size() - 1] = -2;
  return network;
}

}  // namespace escm::core

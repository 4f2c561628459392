#pragma once

#include <variant>

#include "core/methods/link/link_network.h"
#include "core/methods/lstm/head_network.h"

namespace escm::core {

/// A trained network of LSTM-ESCM, as it is saved and applied.
struct Model {
  std::variant<HeadNetwork, LinkNetwork> network;

  Wiring wiring() const {
    const auto* headed = std::get_if<HeadNetwork>(&network);
    return headed ? headed->head.wiring : Wiring::Links;
  }

  /// The data that it can be applied to: "any tracks".
  std::string takes() const {
    if (const auto* headed = std::get_if<HeadNetwork>(&network))
      return fmt::format("{} points of up to {} features", headed->pointsTaken(), headed->dimension);
    return std::get<LinkNetwork>(network).subject == LinkSubject::Tracks ? "any tracks" : "any grid or table";
  }
};

}  // namespace escm::core

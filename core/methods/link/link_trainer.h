#pragma once

#include <functional>

#include "core/data/result.h"
#include "core/methods/link/link_pass.h"

namespace escm::core {

/// Adam on a link network, whatever the loss.
class LinkTrainer {
 public:
  /// Passes one example forward and lets the pass learn from it. Returns its loss.
  using Example = std::function<LossTerms(int index, LinkPass& pass, TileEvidence& scratch)>;

  explicit LinkTrainer(LinkNetwork& network);

  /// One step on the mean loss of `count` examples, which it returns.
  LossTerms step(int count, double rate, const Example& example);

 private:
  struct Worker {
    LinkPass pass;
    TileEvidence scratch{};
    LossTerms loss{};
  };

  LinkNetwork& network_;
  std::vector<Worker> workers_;
  Vector mean_;
  Vector square_;
  int steps_ = 0;
};

inline LinkValues chancesOf(const LinkValues& logOdds) {
  return (1 + (-logOdds).min(60).exp()).inverse();
}

}  // namespace escm::core

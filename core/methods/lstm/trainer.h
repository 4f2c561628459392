#pragma once

#include <vector>

#include "core/methods/lstm/head_loss.h"
#include "core/methods/lstm/head_network.h"

namespace escm::core {

using Sequence = std::vector<const Snapshot*>;

/// Full-batch Adam on the sum of every snapshot's 1/2 |X - XC|^2 + lambda |C|_1 (equation 11). One sequence
/// is the paper's Architecture 1, and several are its Architecture 2.
class Trainer {
 public:
  Trainer(HeadNetwork& model, std::span<const Sequence> sequences, const Training& training,
          const Monitor& monitor);
  ~Trainer();
  Trainer(const Trainer&) = delete;
  Trainer& operator=(const Trainer&) = delete;

  /// Takes one step, and returns the mean loss of a point before it. Throws Error if training diverges.
  LossTerms epoch(const Monitor& monitor);

  /// The factor from the loss that epoch() returns to the one whose gradient Adam follows.
  double objectiveScale() const { return scale_ * terms_; }

 private:
  Trainer(HeadNetwork& model, const Sequence& snapshots, const std::vector<Example>& examples,
          const Training& training, const Monitor& monitor);

  HeadNetwork& model_;
  Training training_;
  /// The number of points in all the examples.
  double terms_ = 0;
  double scale_;
  Unrolled unrolled_;
  HeadLoss loss_;
  int step_ = 0;
};

/// Throws Error if training ended far worse than it began.
void requireConverged(std::span<const LossTerms> loss, const Training& training);

}  // namespace escm::core

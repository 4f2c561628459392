#pragma once

#include <span>
#include <vector>

#include "core/methods/lstm/head.h"

namespace escm::core {

/// The self-expression loss of snapshots under a head. Absent points are left out of it (section III-C).
class HeadLoss {
 public:
  /// `dimension` may exceed the snapshots', whose features are then padded with zeros.
  HeadLoss(const Head& head, std::span<const Snapshot* const> snapshots, int dimension, float lambda,
           float scale, const Monitor& monitor);

  /// Forward, loss, backward and a step of Adam in one pass over the head, point by point while that
  /// point's weights are in cache. Returns the summed loss before the step, and the gradient by `hidden` of
  /// `scale` times that.
  LossTerms train(Head& head, const std::vector<Example>& examples, const Matrix& hidden,
                  const AdamStep& step, Matrix& hiddenGradient, const Monitor& monitor) const;

 private:
  struct Block;
  struct Arranged {
    /// Each identity's column in the snapshot, or -1.
    std::vector<int> columns;
    Matrix features;
    /// As Expression::atoms.
    FloatBuffer atoms;
  };

  void trainPoint(Head& head, int point, const std::vector<Example>& examples, const Matrix& hidden,
                  const AdamStep& step, Block& block) const;

  std::vector<Arranged> snapshots_;
  int dimension_;
  float lambda_;
  float scale_;
};

}  // namespace escm::core

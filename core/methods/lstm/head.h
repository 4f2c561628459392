#pragma once

#include "core/data/monitor.h"
#include "core/features/problem.h"
#include "core/methods/lstm/lstm.h"
#include "core/methods/recipe.h"

namespace escm::core {

/// The linear layer from the hidden state to the coefficients. For each point it has one output for each
/// point that may express it: all of them, or in a tuned model of format 1 its candidates. Only the first is
/// trained.
struct Head {
  Wiring wiring;
  int points = 0;
  int hiddenSize = 0;
  /// kTile x points: the identity of each candidate, or -1. Empty for the head over all pairs.
  Eigen::MatrixXi candidates;
  /// For each point a tiled layer, from the hidden state and a constant 1 for the bias.
  Parameters weights;

  /// Zero weights.
  Head(Wiring wired, int pointCount, int hidden, Eigen::MatrixXi chosen = {});

  bool allPairs() const { return wiring == Wiring::AllPairs; }
  int tiles() const { return allPairs() ? (points + kTile - 1) / kTile : 1; }
  std::size_t weightsPerPoint() const { return static_cast<std::size_t>(tiles()) * kTile * (hiddenSize + 1); }
  /// The identity behind one of a point's outputs; -1 for padding and for the zero diagonal.
  int atom(int point, int output) const {
    if (!allPairs()) return candidates(output, point);
    return output < points && output != point ? output : -1;
  }
};

/// Glorot weights and zero biases.
void initialise(Head& head, Random& random, const Monitor& monitor);

/// The head over all pairs of more points, with zero weights for the new pairs.
Head withMorePoints(const Head& head, int points);

/// The coefficients for one snapshot, between its columns.
SparseMatrix coefficientsOf(const Head& head, const Vector& hidden, const Snapshot& snapshot,
                            const Monitor& monitor);

}  // namespace escm::core

#pragma once

#include "core/base/random.h"
#include "core/methods/link/link_trainer.h"

namespace escm::core {

/// A tile of links whose truth is known.
struct Lesson {
  /// Without its sheets, which are kept here in half the memory.
  TileEvidence evidence;
  Eigen::Matrix<Eigen::bfloat16, kLinks, Eigen::Dynamic> sheets;
  /// For each snapshot: 1 if the ends belong together, -1 if they do not, and 0 if that is not known.
  LinkTable together;
};

/// Tiles of the links that a run would read, with small classes drawn more often than their share. `truth`
/// has each snapshot's labels by identity.
std::vector<Lesson> lessonsFrom(const Problem& problem, std::span<const Labels> truth, int count,
                                Random random, const Monitor& monitor);

/// The cross-entropy of the log-odds, as they are from the past alone and from both sides. The pass learns
/// the gradient.
LossTerms learnLesson(const Lesson& lesson, LinkPass& pass, TileEvidence& evidence);

}  // namespace escm::core

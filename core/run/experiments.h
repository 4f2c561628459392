#pragma once

#include <span>
#include <vector>

#include "core/data/monitor.h"

// The paper's experiments on collections of labelled sequences.
namespace escm::core {

struct SequenceScore {
  std::string name;
  int motions = 0;
  int points = 0;
  int steps = 0;
  /// The number of clusters that the run used.
  int clusters = 0;
  Score score;
  double seconds = 0;
  /// Of the method.
  std::string title;
};

struct Experiment {
  Options options{};
  /// The share of tracks that swap places with one another half-way.
  double traded = 0;
  std::shared_ptr<const Model> model{};
  /// The standard deviation of normal noise that is added to every value.
  double noise = 0;
};

/// Throws Error if the sequence has no labels.
SequenceScore scoreSequence(const Dataset& sequence, const Experiment& experiment, const Monitor& monitor);

/// The same for every sequence, several at a time.
std::vector<SequenceScore> scoreSequences(std::span<const Dataset> sequences, const Experiment& experiment,
                                          const Monitor& monitor);

/// The data with a share of its points, drawn at random, swapped among themselves from a step onwards.
Dataset withTradedPoints(Dataset dataset, double share, int fromStep, int seed);

/// The data with normal noise added to every value.
Dataset withNoise(Dataset dataset, double deviation, int seed);

/// The data with only this many of its points, drawn at random.
Dataset withFewerPoints(Dataset dataset, int count, int seed);

struct SolverScores {
  int trained = 0;
  double trainingSeconds = 0;
  std::vector<SequenceScore> tested;
};

/// Section IV-D: the sequences of 300 to 350 points are cut to 300; one network learns from four fifths of
/// them and is applied to the rest. Nothing is tested if there are fewer than five.
SolverScores scoreOneNetwork(std::span<const Dataset> sequences, const Options& options,
                             const Monitor& monitor);

}  // namespace escm::core

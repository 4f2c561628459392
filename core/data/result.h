#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "core/data/dataset.h"
#include "core/data/options.h"

namespace escm {

namespace core {
struct LinkRecord;
struct Model;
}  // namespace core

struct Score {
  /// The share of points in the wrong cluster under the best matching, from 0 to 1.
  double error = 0;
  /// Normalised mutual information, from 0 to 1.
  double nmi = 0;
};

/// The two terms of a training loss at one epoch.
struct LossTerms {
  double reconstruction = 0;
  double sparsity = 0;

  double total() const { return reconstruction + sparsity; }
  void operator+=(LossTerms other) {
    reconstruction += other.reconstruction;
    sparsity += other.sparsity;
  }
};

/// One clustered snapshot. Everything is indexed by the data set's points, present or not.
struct SnapshotResult {
  StepRange steps;
  /// kNoLabel for an absent point.
  Labels labels;
  /// From 0 (on a boundary) to 1; NaN for an absent point.
  Vector confidence;
  /// Of a mixture: classes x points, each class's probability; and the points' mean log-likelihood.
  Matrix probabilities;
  std::optional<double> logLikelihood;
  /// Points x points: column j holds the strongest coefficients that express point j. It has no entries if
  /// the method has none.
  SparseMatrix coefficients;
  /// The graph that was cut, if the run was asked to keep it: each point's strongest links, in one direction
  /// only.
  SparseMatrix graph;
  /// The share of that whole graph's weight that joins points of one cluster.
  std::optional<double> withinClusters;
  /// The leading eigenvalues of the normalised affinity, falling from 1; empty after k-means.
  Vector spectrum;
  /// 3 x points: the leading directions of the space in which k-means cut the clusters.
  Matrix embedding;
  /// CESM's or AFFECT's weight on the present snapshot.
  std::optional<double> alpha;
  /// Against the truth, if the data has labels.
  std::optional<Score> score;
  /// Of regions: the share of the next window's anomalies that their mean series explain.
  std::optional<double> explainsNext;
  bool heldOut = false;
};

struct Result {
  /// As asked, with the method filled in; running them again gives this result.
  Options options;
  /// The same with every default filled in that the run used.
  Options used;
  /// Labels run from 0 to clusters - 1.
  int clusters = 0;
  std::vector<SnapshotResult> snapshots;
  /// By epoch.
  std::vector<LossTerms> loss;
  /// The mean over snapshots after the first (the paper's protocol), or over the held-out ones if any.
  std::optional<Score> score;
  /// The mean over the snapshots that have it.
  std::optional<double> explainsNext;
  /// Set if one definition holds for every snapshot.
  std::shared_ptr<const Classes> classes;
  /// Whether the labels' order means something, and so must be kept.
  bool ordered = false;
  double seconds = 0;
  /// False for a preview taken during training.
  bool complete = true;
  std::vector<std::string> notes;
  /// Patch filters learned from images: a square patch in each column.
  Matrix filters;
  /// The trained network, if the run was asked to keep it.
  std::shared_ptr<const core::Model> model;
  /// All that it takes to follow any link through time, if the run was asked to keep it.
  std::shared_ptr<const core::LinkRecord> links;
};

/// The index of the snapshot that holds a step, or the nearest; the result must have one.
int snapshotAt(const Result& result, int step);

/// Whether a mixture gave its classes.
bool hasProbabilities(const Result& result);

}  // namespace escm

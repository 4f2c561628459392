#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string_view>

#include "core/cluster/partition.h"
#include "core/features/problem.h"

namespace escm {

/// A result holds this many of the strongest coefficients of each point.
inline constexpr int kKeptCoefficients = 64;

/// One snapshot's answer, indexed by the columns of its Snapshot.
struct SnapshotSolution {
  Partition partition;
  /// n x n, or empty: column j expresses point j.
  SparseMatrix coefficients{};
  std::optional<double> alpha{};
};

struct Solution {
  std::vector<SnapshotSolution> snapshots;
  std::vector<LossTerms> loss{};
  Matrix filters{};
  std::shared_ptr<const Model> model{};
};

/// One call of a method.
struct Task {
  const Problem& problem;
  /// The method fills in the defaults that it takes.
  Options& options;
  const Monitor& monitor;
  std::shared_ptr<const Model> model{};
  bool keepModel = false;
  /// Shows clusters before training ends; empty if nobody is watching.
  std::function<void(Solution)> preview{};
};

struct Method {
  /// The value of --method.
  std::string_view name;
  std::string_view title;
  std::string_view summary;
  Solution (*solve)(const Task&);
  bool needsImages = false;
};

std::span<const Method> methods();

/// Throws UsageError for an unknown name.
const Method& methodNamed(std::string_view name);

/// "LSTM-ESCM", "CESM, AOLS-3", "ISASP + SSC (paper)". The options must name a method.
/// For a result, give those that it used: a saved network brings its own preset.
std::string methodTitle(const Options& options);

/// The graph that spectral clustering cuts: |C| + |C|^T under the paper preset; under the tuned one, that
/// weighted by the snapshot's similarity and backed by it.
Affinity affinityOf(const SparseMatrix& coefficients, const Snapshot& snapshot);

/// The same with a similarity other than the snapshot's own.
Affinity affinityOf(const SparseMatrix& coefficients, const SparseMatrix& neighbours,
                    const Matrix& background);

/// Cuts an affinity between a snapshot's points into its number of clusters, in the way that suits it.
Partition partitionOf(const Affinity& affinity, const Snapshot& snapshot, int seed, const Monitor& monitor);

}  // namespace escm

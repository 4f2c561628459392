#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string_view>

#include "core/data/option_table.h"
#include "core/methods/recipe.h"

namespace escm::core {

/// A result holds this many of the strongest coefficients, and links, of each point.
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
  std::shared_ptr<const LinkRecord> links{};
};

/// One call of a method.
struct Task {
  const Problem& problem;
  const Recipe& recipe;
  const Monitor& monitor;
  std::shared_ptr<const Model> model{};
  bool keepModel = false;
  bool keepGraph = false;
  bool keepLinks = false;
  /// Shows clusters before training ends; empty if nobody is watching.
  std::function<void(Solution)> preview{};
};

/// All that the rest of the program knows of a method.
struct Method {
  /// The value of --method.
  std::string_view name;
  std::string_view title;
  std::string_view summary;
  Solution (*solve)(const Task&);
  /// The names of its options, with spaces between. Every method takes a preset, a seed and threads.
  std::string_view options{};
  /// The title of a run, if that depends on the options.
  std::string (*variant)(const Options&){};

  /// Whether it cuts a graph. If not, no neighbours are found for it.
  bool cutsGraph = true;
  /// Whether one snapshot shapes another's clusters.
  bool evolves = false;
  /// Whether it trains the recurrent network, which can be saved and applied.
  bool hasNetwork = false;
  bool needsPictures = false;
  /// Whether its classes are a Gaussian mixture.
  bool fitsMixture = false;

  bool takes(const OptionSpec& option) const;
};

extern const Method kLstmEscm, kCesm, kAffect, kStatic, kKmeans, kGmm, kIsasp, kIsa;

/// In the order of menus. A program may add its own before it starts any work.
std::vector<const Method*>& methods();

/// Throws UsageError for an unknown name.
const Method& methodNamed(std::string_view name);
/// The options must name one.
const Method& methodOf(const Options& options);
/// "lstm-escm, cesm, ...".
std::string methodNames();

/// "LSTM-ESCM", "CESM, AOLS-3", "ISASP + SSC (paper)". For a result, give the options that it used: a saved
/// network brings its own preset.
std::string methodTitle(const Options& options);

/// Makes a snapshot's graph from these coefficients, and cuts it as the recipe says.
Partition partitionOf(const Task& task, const Snapshot& snapshot, const SparseMatrix& coefficients);

/// Cuts a graph as the recipe says. Where that is by the points' values, these take the place of the plain
/// ones.
Partition cutGraph(const Task& task, const Snapshot& snapshot, Affinity affinity, const Matrix& values);

/// Adds the graph that was cut, if the task keeps it.
Partition withGraph(const Task& task, Partition partition, const Affinity& affinity);

}  // namespace escm::core

#pragma once

#include <functional>
#include <span>

#include "core/features/cluster_count.h"
#include "core/features/features.h"

namespace escm::core {

struct LinkEvidence;
struct LinkNetwork;
struct Task;

/// What writes LSTM-ESCM's coefficients: the paper's head over all pairs, the link network, or the head over
/// a few candidates that tuned models of format 1 have.
enum class Wiring { AllPairs, Links, Candidates };

/// What a network, or a bank of filters, is trained with.
struct Training {
  int hidden = 0;
  int epochs = 0;
  double lambda = 0;
  double rate = 0;
  double decay = 0;
  /// The length of the sliding runs; 0 for whole sequences.
  int subsequence = 0;
  /// The points that the link network is shown in each step.
  int batch = 0;
};

struct SolverRecipe {
  Solver solver = Solver::Aols;
  int aolsL = 3;
  /// BP's weight on the fit; that of Elhamifar and Vidal (2013) for motion.
  float fitWeight = 800;
  /// Whether BP on a small snapshot is the published ADMM, rather than the lasso's exact optimum.
  bool admm = true;
};

/// How filters are learned from patches of pictures, and how their outputs are clustered.
struct FilterRecipe {
  int side = 0;
  int stride = 0;
  /// The loss is a mean over places, so a coarser grid of them trains as well.
  int trainingStride = 0;
  int dimension = 0;
  double whitening = 0;
  /// Whether the outputs' roots are centred, and a picture may be expressed by mirror images.
  bool refined = false;
  Finish finish = Finish::Ssc;
};

/// Gives each label its new number, judging by these snapshots.
using ClassOrder = std::vector<int> (*)(const Dataset&, std::span<const SnapshotResult>, int clusters);

/// Every decision of a run. Planning makes it from the options, the preset and the kind of data, and whatever
/// follows planning sees this alone.
struct Recipe {
  FeatureMaker features{};
  /// Whether points are expressed by their neighbours, whose likeness also weighs the graph. Otherwise all
  /// points take part, and the graph is |C| + |C|^T.
  bool amongNeighbours = false;

  /// kAutoClusters leaves it to the counter, which looks at the counted features, or else at the run's own.
  /// With no counter it is left to the link network.
  int clusters = 0;
  ClusterCounter counter{};
  FeatureMaker countedFeatures{};
  /// If set, clusters with no gap by this rule are cut as a continuum.
  std::optional<CountRule> continuumTest{};

  /// If set, this one definition gives every snapshot its classes, from Snapshot::plain.
  std::shared_ptr<const Classes> classes{};

  /// Snapshots that are known at the start, and that are never trained on at the end.
  int known = 1;
  int heldOut = 0;
  bool online = false;

  SolverRecipe solver{};
  /// For CESM's first snapshot, where that differs.
  std::optional<Solver> firstSolver{};
  /// If set, it gives a snapshot's own coefficients in place of the plain solver.
  SparseMatrix (*expression)(const Task&){};

  Wiring wiring = Wiring::AllPairs;
  /// For the link network, which starts from random weights if it has no built-in ones. Those come with the
  /// simulated scenes that they learned from.
  const LinkEvidence* links{};
  const LinkNetwork* builtIn{};
  Dataset (*simulate)(int seed){};
  bool memory = true;
  Training training{};
  FilterRecipe filters{};
  /// Of pictures, whose pixels are then the rows of Snapshot::plain.
  ImageGeometry picture{};

  /// Null leaves the largest cluster first.
  ClassOrder numbering{};
  /// If set, it scores a result that is otherwise whole.
  std::function<void(Result&)> judge{};
  int seed = 0;
  /// The options that give this recipe, with every default that it took filled in.
  Options used{};
  std::vector<std::string> notes{};
};

}  // namespace escm::core

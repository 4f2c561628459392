#pragma once

#include <string>
#include <string_view>

#include "core/features/value_links.h"
#include "core/methods/method.h"

namespace escm::core {

struct Nouns {
  const char* point;
  const char* step;
  /// For a count of them in a sentence.
  const char* steps;
  /// Goes before a step's own name, where that does not explain itself.
  const char* beforeStepName;
  const char* cluster;
  const char* clusters;
};

/// What a kind may look at in choosing its evidence.
struct Survey {
  const Dataset& dataset;
  const Windows& windows;
  const Method& method;
  const Options& options;
  /// The rule for classes, where the options name none.
  ClassRule classes;
  const Monitor& monitor;
};

/// How a kind's points are compared, as published and as tuned here. Planning picks one or the other.
struct Evidence {
  FeatureMaker published;
  FeatureMaker tuned;
  ClusterCounter counter;
  /// What the counter looks at, if not the tuned features.
  FeatureMaker counted{};
  bool tunedHasNeighbours = true;
  /// What the link network reads. With built-in weights come the simulated scenes that they learned from.
  const LinkEvidence* links = &kLinksByDistance;
  const LinkNetwork& (*builtIn)(){};
  Dataset (*simulate)(int seed){};
  std::optional<CountRule> continuumTest{};
  /// The solver and its L are the user's.
  SolverRecipe solver{};
  SparseMatrix (*tunedExpression)(const Task&){};
  std::optional<Solver> publishedFirstSolver{};
  /// Where it is not that of the paper's motion experiment.
  std::optional<Training> publishedTraining{};
  /// Empty unless the points are pictures.
  ImageGeometry picture{};
  /// What was chosen, if it is the kind's to choose, and a sentence that says so.
  std::optional<Structure> structure{};
  std::optional<ClassRule> classRule{};
  std::string note{};
  /// These go into the recipe as they are.
  std::shared_ptr<const Classes> classes{};
  ClassOrder numbering{};
  std::function<void(Result&)> judge{};
};

/// All that the rest of the program knows of a kind of data. No field has a default, so a kind that leaves
/// one out does not compile.
struct Kind {
  /// In saved results and messages.
  std::string_view name;
  Nouns nouns;
  /// "364 tracks, 64 frames".
  std::string (*size)(const Dataset&);
  /// The names of the Data options that apply, with spaces between. Every kind takes a number of clusters.
  std::string_view options;

  /// Whether there are values to run on.
  bool hasValues;
  /// Whether the channels are measurements that can be shown one by one.
  bool hasFields;
  /// Whether the channels are positions, and the steps frames of one motion.
  bool moves;
  /// Whether the points are pictures, which have no time.
  bool arePictures;
  /// Fixed places of the points. Null if they have none.
  std::vector<Coordinate> (*places)(const Dataset&);
  /// How much each point counts in a mean. Null if all count the same.
  Eigen::ArrayXd (*weights)(const Dataset&);
  /// The steps in a year, or 0 if seasons cannot be told. Null if the kind has none.
  int (*yearLength)(const Dataset&);

  /// The default method, and the one that the window shows beside it, with its solver if that is not the
  /// usual.
  const Method* method;
  const Method* rival;
  std::optional<Solver> rivalSolver;
  /// The default for data without true labels.
  int clusters;
  int (*window)(const Dataset&, int clusters);
  /// Whether steps that do not fill a last window join the one before. If not, they are left out.
  bool keepsLastSteps;
  bool dropsWildValues;

  Evidence (*evidence)(const Survey&);

  bool takes(const OptionSpec& option) const {
    return option.name == "clusters" || isListed(option, options);
  }
};

// One for each geometry, in the kind's own folder.
const Kind& kindFor(const TrackGeometry&);
const Kind& kindFor(const GridGeometry&);
const Kind& kindFor(const TableGeometry&);
const Kind& kindFor(const ImageGeometry&);
const Kind& kindFor(const AbsentGeometry&);

const Kind& kindOf(const Dataset& dataset);

/// Empty if the kind has none.
std::vector<Coordinate> placesOf(const Dataset& dataset);

Eigen::ArrayXd weightsOf(const Dataset& dataset);

/// "Jan 2004 – Dec 2005", or "frames 1 – 4".
std::string describeSteps(const Dataset& dataset, StepRange range);

/// The same as it stands by itself: "time 1952".
std::string describeTime(const Dataset& dataset, StepRange range);

}  // namespace escm::core

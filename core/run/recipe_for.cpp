#include <algorithm>

#include "core/methods/link/link_network.h"
#include "core/run/plan.h"

namespace escm::core {
namespace {

/// What a preset fixes for every kind of data.
struct PresetValues {
  Wiring wiring;
  ClassRule classes;
  /// A hidden size of 0 is a share of the points.
  Training network;
  FilterRecipe filters;
  Training filterTraining;
};

constexpr PresetValues kTunedValues{
    .wiring = Wiring::Links,
    .classes = ClassRule::Fixed,
    .network = {.hidden = 8, .epochs = 100, .lambda = 0.01, .rate = 0.02, .batch = 16},
    .filters =
        {.side = 6, .stride = 2, .trainingStride = 5, .dimension = 32, .whitening = 0.25, .refined = true},
    .filterTraining = {.epochs = 40, .lambda = 30}};

constexpr PresetValues kPublishedValues{
    .wiring = Wiring::AllPairs,
    .classes = ClassRule::PerWindow,
    .network = {.hidden = 0, .epochs = 50, .lambda = 0.1, .rate = 1e-3, .decay = 1e-4},
    .filters = {.side = 8, .stride = 4, .trainingStride = 4, .dimension = 24, .whitening = 0.5},
    .filterTraining = {.epochs = 60, .lambda = 3}};

/// Built-in weights know more than one sequence can teach, so they are only nudged.
constexpr Training kTrainingFromBuiltIn{.epochs = 6, .lambda = 0.1, .rate = 1e-4, .batch = 4};

constexpr int kPointsForHiddenUnit = 5;

/// Identities are numbered in order of appearance, so those met so far come first.
int pointsKnownAtStart(const Windows& windows) {
  int count = 1;
  for (const Window& window : std::span(windows.windows).first(windows.known)) {
    if (window.size() > 0) count = std::max(count, window.points.back() + 1);
  }
  return count;
}

/// The options win over the defaults, and are given those that the method takes.
Training settledTraining(Training training, Options& options) {
  const auto settle = [&](const char* name, auto& option, auto& value) {
    if (methodOf(options).takes(optionNamed(name)) && !options.model) option = value = option.value_or(value);
  };
  settle("hidden", options.hidden, training.hidden);
  settle("epochs", options.epochs, training.epochs);
  settle("lambda", options.lambda, training.lambda);
  settle("rate", options.rate, training.rate);
  training.subsequence = options.subsequence.value_or(0);
  return training;
}

}  // namespace

Wiring wiringFor(const Options& options) {
  return (options.preset == Preset::Tuned ? kTunedValues : kPublishedValues).wiring;
}

Options withPresetFor(Wiring wiring, Options options) {
  options.preset = wiring == kPublishedValues.wiring ? Preset::Paper : Preset::Tuned;
  return options;
}

Recipe recipeFor(const Dataset& dataset, const Plan& plan, const Windows& windows, const Monitor& monitor) {
  const Options& options = plan.options;
  const Method& method = methodOf(options);
  const bool tuned = options.preset == Preset::Tuned;
  const PresetValues& preset = tuned ? kTunedValues : kPublishedValues;
  const Evidence evidence =
      kindOf(dataset).evidence({dataset, windows, method, options, preset.classes, monitor});
  Recipe recipe{.clusters = evidence.classes ? evidence.classes->count() : *options.clusters,
                .counter = evidence.counter,
                .countedFeatures = evidence.counted,
                .classes = evidence.classes,
                .known = windows.known,
                .heldOut = options.holdout,
                .online = options.mode == Mode::Online,
                .solver = {options.solver, options.aolsL, evidence.solver.fitWeight, evidence.solver.admm},
                .wiring = plan.wiring.value_or(preset.wiring),
                .memory = options.memory == Memory::On,
                .filters = preset.filters,
                .picture = evidence.picture,
                .numbering = evidence.numbering,
                .judge = evidence.judge,
                .seed = options.seed,
                .used = options,
                .notes = plan.notes};
  Training network = preset.network;
  if (tuned) {
    recipe.features = evidence.tuned;
    recipe.amongNeighbours = evidence.tunedHasNeighbours && method.cutsGraph;
    recipe.expression = evidence.tunedExpression;
    if (method.hasNetwork && recipe.wiring == Wiring::Links) {
      recipe.links = evidence.links;
      recipe.continuumTest = evidence.continuumTest;
      recipe.simulate = evidence.simulate;
      if (evidence.links->judgesWholeCuts()) {
        recipe.amongNeighbours = false;
        recipe.counter = {};
      }
      if (evidence.builtIn && !plan.fresh) {
        recipe.builtIn = &evidence.builtIn();
        network = kTrainingFromBuiltIn;
        network.hidden = recipe.builtIn->hidden;
        if (options.hidden.value_or(network.hidden) != network.hidden)
          recipe.notes.push_back(
              fmt::format("--hidden has no effect: the built-in network has {} units.", network.hidden));
        recipe.used.hidden.reset();
      }
    }
  } else {
    if (method.hasNetwork && options.epochs == 0) {
      throw UsageError(
          AtFault{"epochs"},
          "The paper's network gives only noise untrained. Use --epochs 0 with the tuned preset.");
    }
    recipe.features = evidence.published;
    if (!recipe.countedFeatures) recipe.countedFeatures = evidence.tuned;
    recipe.firstSolver = evidence.publishedFirstSolver;
    network.hidden = (pointsKnownAtStart(windows) + kPointsForHiddenUnit - 1) / kPointsForHiddenUnit;
    network = evidence.publishedTraining.value_or(network);
  }
  recipe.filters.finish = options.finish;
  recipe.training = settledTraining(method.needsPictures ? preset.filterTraining : network, recipe.used);
  if (!recipe.memory && !recipe.links) recipe.training.subsequence = 1;
  recipe.used.structure = evidence.structure.value_or(options.structure);
  if (evidence.classRule) recipe.used.classes = evidence.classRule;
  if (evidence.classes && options.selection.classFile) recipe.used.clusters = recipe.clusters;
  if (!evidence.note.empty()) recipe.notes.push_back(evidence.note);
  return recipe;
}

}  // namespace escm::core

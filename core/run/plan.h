#pragma once

#include <string>
#include <vector>

#include "core/kinds/kind.h"

namespace escm::core {

/// What a run would do, worked out without computing anything.
struct Plan {
  /// With method, clusters (which may be kAutoClusters) and window filled in, and a saved network's preset.
  Options options;
  std::vector<StepRange> snapshots;
  std::vector<std::string> notes;
  /// That of a saved network.
  std::optional<Wiring> wiring{};
  /// Whether the link network starts from random weights, even where there are built-in ones.
  bool fresh = false;
};

/// `model` takes the place of the file that the options may name. Throws Error if they do not suit the data.
Plan planRun(const Dataset& dataset, const Options& options, const Model* model = nullptr);

/// Cuts the planned snapshots' windows. What it leaves out is added to the plan's notes.
Windows plannedWindows(const Dataset& dataset, Plan& plan, const Monitor& monitor);

/// Settles all that the plan left open. The recipe refers to the data set. Throws UsageError.
Recipe recipeFor(const Dataset& dataset, const Plan& plan, const Windows& windows, const Monitor& monitor);

/// How the options' preset wires a new network.
Wiring wiringFor(const Options& options);

/// The options with the preset under which a network is wired like this.
Options withPresetFor(Wiring wiring, Options options);

}  // namespace escm::core

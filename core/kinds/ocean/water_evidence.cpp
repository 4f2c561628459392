#include "core/kinds/ocean/water_evidence.h"

#include <algorithm>
#include <cmath>

#include "core/base/components.h"
#include "core/base/product.h"
#include "core/cluster/mixture.h"
#include "core/kinds/ocean/class_count.h"
#include "core/kinds/ocean/class_order.h"
#include "core/kinds/ocean/levels.h"
#include "core/kinds/ocean/water.h"

namespace escm::core {
namespace {

constexpr CountRule kWaterCounts{.usual = 20, .most = 20, .floor = 1e-2F, .doubt = 0};
/// Water varies in few ways from place to place, so a few components describe it.
constexpr Compactness kWater{.mostDirections = 8, .backgroundDegree = 1, .walk = Walk{.steps = 2}};
/// The graph settles the cells near a boundary, and leaves the definition the last word on the rest.
constexpr Walk kWalkToFixedClasses{.steps = 1, .staying = 0.5F};

Evidence evidenceByWindow() {
  return {.published = standardisedDirections,
          .tuned = [](const FeatureInput& input) { return compactGroups(input, kWater); },
          .counter = countingByGaps(kWaterCounts),
          // The paper starts its ocean experiment from SSC.
          .publishedFirstSolver = Solver::Bp,
          .publishedTraining =
              Training{.hidden = 200, .epochs = 300, .lambda = 0.01, .rate = 1e-3, .decay = 1e-4},
          .classRule = ClassRule::PerWindow,
          .numbering = numbersLightestFirst};
}

std::shared_ptr<const Classes> defineClasses(const Survey& survey) {
  const DescribedWater water = describeWater(survey.dataset, survey.windows);
  const int seed = survey.options.seed;
  const bool mixture = survey.method.fitsMixture;
  int count = *survey.options.clusters;
  if (count == kAutoClusters) {
    const ClassCounts counts =
        judgeClassCounts(survey.dataset.as<GridGeometry>(), water, seed, survey.monitor);
    count = mixture ? counts.forMixture : counts.forCentres;
  }
  survey.monitor.report("Defining the classes");
  Classes classes = (mixture ? fitMixture : fitCentres)(
      water.cells, distinctColumns(water.cells.points, count), seed, survey.monitor);
  classes.channels = water.frame.channels;
  classes.offset = water.frame.offset;
  classes.projection = water.frame.projection;
  const Labels labels = measureReach(classes, water.cells.points);

  std::vector<SnapshotResult> known(survey.windows.known);
  for (int t = 0; t < survey.windows.known; ++t) {
    known[t].steps = survey.windows.ranges[t];
    known[t].labels.assign(survey.dataset.pointCount(), kNoLabel);
    for (int cell = water.starts[t]; cell < water.starts[t + 1]; ++cell)
      known[t].labels[water.points[cell]] = labels[cell];
  }
  renumber(classes, numbersLightestFirst(survey.dataset, known, classes.count()));
  return std::make_shared<const Classes>(std::move(classes));
}

/// The data's channel for one of the definition's. Products differ a little in their levels, as metres and
/// dbar do.
int channelLike(const Channel& wanted, const Dataset& dataset, std::string_view source) {
  constexpr double kLevelShare = 0.05;
  constexpr double kLevelSlack = 5;
  const double level = wanted.level.value_or(0);
  const auto misfit = [&](const Channel& channel) {
    const bool alike = wanted.quantity == Quantity::Other
                           ? channel.name == wanted.name
                           : channel.quantity == wanted.quantity ||
                                 (isTemperature(channel.quantity) && isTemperature(wanted.quantity));
    return std::tuple(!alike, std::abs(channel.level.value_or(0) - level), channel.name != wanted.name);
  };
  const auto best = std::ranges::min_element(dataset.channels, {}, misfit);
  const auto [unlike, distance, renamed] = misfit(*best);
  if (unlike)
    throw Error(AtFault{"classes"}, "The classes of {} need {}, which was not read from {}.", source,
                wanted.name, dataset.name);
  if (distance > kLevelSlack + kLevelShare * level) {
    throw Error(AtFault{"classes"}, "The classes of {} need {} at level {:g}, and the nearest in {} is {:g}.",
                source, wanted.name, level, dataset.name, best->level.value_or(0));
  }
  return static_cast<int>(best - dataset.channels.begin());
}

}  // namespace

Evidence waterEvidence(const Survey& survey) {
  const Dataset& dataset = survey.dataset;
  const std::shared_ptr<const Classes> saved = dataset.as<GridGeometry>().savedClasses;
  Evidence evidence = evidenceByWindow();
  if (!saved && survey.options.classes.value_or(survey.classes) == ClassRule::PerWindow) return evidence;

  evidence.classes = saved ? saved : defineClasses(survey);
  evidence.classRule = saved ? std::nullopt : std::optional(ClassRule::Fixed);
  evidence.numbering = nullptr;
  if (survey.method.cutsGraph)
    evidence.note =
        "The classes are defined once for all windows, by k-means. The method then expresses each cell by "
        "others, which decides cells near a boundary.";
  std::vector<int> channels;
  for (const Channel& wanted : evidence.classes->channels) {
    channels.push_back(channelLike(wanted, dataset, survey.options.selection.classFile.value_or("")));
    if (dataset.channels[channels.back()].quantity != wanted.quantity)
      evidence.note =
          "Of the saved classes' temperature and this one, one is in situ and the other potential. They "
          "differ by about 0.1 °C at 1000 m.";
  }
  const Vector shares = channelShares(dataset).cast<float>();
  for (FeatureMaker* maker : {&evidence.published, &evidence.tuned}) {
    *maker = [make = *maker, classes = evidence.classes, channels, shares,
              hasGraph = survey.method.cutsGraph](const FeatureInput& input) {
      // The graph weighs levels as the classes do.
      const ChannelScale scale{input.scale.mean,
                               input.scale.deviation.array() * (shares.mean() / shares.array()).sqrt()};
      Snapshot snapshot =
          hasGraph ? make({input.window, scale, input.rows, input.index, input.wanted, input.monitor})
                   : snapshotOf(input.window, {}, {});
      snapshot.plain = product(classes->projection,
                               meansOfWindow(input.window)(channels, Eigen::all).colwise() - classes->offset);
      snapshot.walk = kWalkToFixedClasses;
      return snapshot;
    };
  }
  return evidence;
}

}  // namespace escm::core

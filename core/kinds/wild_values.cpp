#include "core/kinds/wild_values.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numbers>
#include <span>

#include "core/base/parallel.h"
#include "core/base/quantile.h"
#include "core/kinds/kind.h"

namespace escm::core {
namespace {

/// Gaps are ratios of distances from the median.
constexpr double kFarGap = 3;
constexpr double kAbsurdGap = 25;
/// The logarithm of a power law's widest gap exceeds this many times its index about once in a thousand.
constexpr double kUnlikelyGap = 7;
/// At most one point in this many is far.
constexpr int kPointsForEachFar = 5;
/// So many far points make a cluster if they lie together and did not jump there; and so many in any case.
constexpr int kFarCluster = 3;
constexpr int kSuddenCluster = 8;

/// Far values that no further gap divides.
struct FarGroup {
  int points = 0;
  /// A fill value repeats exactly, and measurements do not.
  int distinct = 0;
  double gap = 0;
  /// Whether they lie no further apart than the other values do.
  bool tight = false;
};

struct FarValue {
  int step = 0;
  int point = 0;
  int channel = 0;
  double median = 0;
  FarGroup group;
};

/// How heavy a tail is: 1 / alpha for a power law, and about 0.3 for a normal one. This is Hill's estimate
/// with a median for its mean, so that the gaps on trial do not raise it. `tail` is distinct and falling.
double tailIndex(std::span<const double> tail) {
  constexpr std::size_t kFewestSpacings = 6;
  constexpr double kUnknownIndex = 0.5;
  if (tail.size() <= kFewestSpacings) return kUnknownIndex;
  std::vector<double> spacings;
  for (std::size_t rank = 1; rank < tail.size(); ++rank)
    spacings.push_back(static_cast<double>(rank) * std::log(tail[rank - 1] / tail[rank]));
  return quantileOf(spacings, 0.5) / std::numbers::ln2;
}

void findFarValues(const Matrix& values, int step, int channel, std::vector<FarValue>& found) {
  constexpr int kShortestTail = 10;
  std::vector<double> distances;
  distances.reserve(values.cols());
  for (const float value : values.row(channel)) {
    if (!std::isnan(value)) distances.push_back(value);
  }
  const int mostFar = static_cast<int>(distances.size()) / kPointsForEachFar;
  if (mostFar == 0) return;
  const double median = quantileOf(distances, 0.5);
  for (double& distance : distances) distance = std::abs(distance - median);
  const int length = std::min(std::max(static_cast<int>(distances.size()) / 4, kShortestTail),
                              static_cast<int>(distances.size()));
  std::ranges::nth_element(distances, distances.begin() + length - 1, std::greater());
  distances.resize(length);
  if (std::ranges::max(distances) <= kFarGap * distances.back()) return;
  std::ranges::sort(distances, std::greater());
  std::erase(distances, 0);

  std::vector<double> tail = distances;
  tail.erase(std::unique(tail.begin(), tail.end()), tail.end());
  const double leastGap = std::max(kFarGap, std::exp(kUnlikelyGap * tailIndex(tail)));
  const auto gapAfter = [&](int rank) { return distances[rank] > leastGap * distances[rank + 1]; };
  double edge = 0;
  for (int last = std::min(mostFar, static_cast<int>(distances.size()) - 1) - 1; last >= 0; --last) {
    if (!gapAfter(last)) continue;
    if (edge == 0) edge = distances[last + 1];
    FarGroup group{1, 1, distances[last] / edge};
    int first = last;
    for (; first > 0 && !gapAfter(first - 1); --first, ++group.points)
      group.distinct += distances[first - 1] > distances[first] ? 1 : 0;
    group.tight = distances[first] - distances[last] <= 2 * edge;
    if (group.distinct >= kFarCluster) edge = distances[first];
    for (int point = 0; point < values.cols(); ++point) {
      const double distance = std::abs(values(channel, point) - median);
      if (distance >= distances[last] && distance <= distances[first])
        found.push_back({step, point, channel, median, group});
    }
  }
}

/// In the order of their steps.
std::vector<FarValue> farValues(const Dataset& dataset) {
  std::vector<std::vector<FarValue>> ofStep(dataset.stepCount());
  parallelFor(dataset.stepCount(), [&](int step) {
    for (int channel = 0; channel < dataset.steps[step].rows(); ++channel)
      findFarValues(dataset.steps[step], step, channel, ofStep[step]);
  });
  std::vector<FarValue> all;
  for (const std::vector<FarValue>& some : ofStep) all.insert(all.end(), some.begin(), some.end());
  return all;
}

float valueAt(const Dataset& dataset, const FarValue& far, int step) {
  return dataset.steps[step](far.channel, far.point);
}

/// Zero is often an honest value, however far: that of a machine that is off.
bool isAbsurd(const Dataset& dataset, const FarValue& far) {
  return far.group.gap >= kAbsurdGap && far.group.distinct == 1 && valueAt(dataset, far, far.step) != 0;
}

/// Whether other points bear a far value out, or the same point where it was last and is next seen.
bool isBorneOut(const Dataset& dataset, const FarValue& far, int endStep) {
  const double value = valueAt(dataset, far, far.step);
  bool jumped = false;
  for (const int direction : {-1, 1}) {
    int step = far.step + direction;
    while (step >= 0 && step < endStep && !dataset.seen(step, far.point)) step += direction;
    if (step < 0 || step >= endStep) continue;
    const double change = std::abs(valueAt(dataset, far, step) - value);
    if (change == 0) continue;
    if (change < std::abs(value - far.median) / 2) return true;
    jumped = true;
  }
  return far.group.distinct >= kSuddenCluster ||
         (!jumped && far.group.tight && far.group.points >= kFarCluster);
}

std::string noteOnWildValues(const Dataset& dataset, std::span<const FarValue> wild) {
  constexpr std::size_t kMostListed = 3;
  std::vector<std::string> cases;
  for (const FarValue& far : wild.first(std::min(wild.size(), kMostListed))) {
    cases.push_back(fmt::format("{} = {:g} for point {} ({})", dataset.channels[far.channel].name,
                                valueAt(dataset, far, far.step),
                                dataset.pointNames.empty() ? std::to_string(far.point + 1)
                                                           : "'" + dataset.pointNames[far.point] + "'",
                                describeTime(dataset, {far.step, 1})));
  }
  return fmt::format("{}, far from all others, {} left out: {}{}.",
                     wild.size() == 1 ? "A wild value" : fmt::format("{} wild values", wild.size()),
                     wild.size() == 1 ? "was" : "were", fmt::join(cases, "; "),
                     wild.size() > kMostListed ? "; and more" : "");
}

void dropValues(Dataset& dataset, std::span<const FarValue> wild, std::vector<std::string>& notes) {
  notes.push_back(noteOnWildValues(dataset, wild));
  for (const FarValue& far : wild) dataset.steps[far.step].col(far.point).setConstant(NAN);
}

}  // namespace

void dropAbsurdValues(Dataset& dataset) {
  std::vector<FarValue> wild = farValues(dataset);
  std::erase_if(wild, [&](const FarValue& far) { return !isAbsurd(dataset, far); });
  if (!wild.empty()) dropValues(dataset, wild, dataset.notes);
}

std::optional<Dataset> withoutWildValues(const Dataset& dataset, int knownSteps,
                                         std::vector<std::string>& notes) {
  std::vector<FarValue> wild = farValues(dataset);
  std::erase_if(wild, [&](const FarValue& far) {
    return !isAbsurd(dataset, far) && isBorneOut(dataset, far, std::max(knownSteps, far.step + 1));
  });
  if (wild.empty()) return std::nullopt;
  Dataset tamed = dataset;
  dropValues(tamed, wild, notes);
  return tamed;
}

}  // namespace escm::core

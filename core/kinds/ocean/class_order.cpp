#include "core/kinds/ocean/class_order.h"

#include <algorithm>
#include <cmath>
#include <limits>

#include "core/kinds/ocean/census.h"
#include "core/kinds/ocean/water.h"

namespace escm::core {
namespace {

double heaviness(const Dataset& dataset, const CensusEntry& entry) {
  if (entry.points == 0) return std::numeric_limits<double>::infinity();
  if (!std::isnan(entry.density)) return entry.density;
  const double mean = meanProperties(dataset).front().of(entry);
  return isTemperature(dataset.channels.front().quantity) ? -mean : mean;
}

}  // namespace

std::vector<int> numbersLightestFirst(const Dataset& dataset, std::span<const SnapshotResult> snapshots,
                                      int clusters) {
  const Census census = takeCensus(dataset, snapshots, clusters);
  std::vector<std::pair<double, int>> order(clusters);
  for (int label = 0; label < clusters; ++label) {
    order[label] = {heaviness(dataset, overallEntry(census, label)), label};
  }
  std::ranges::sort(order);
  std::vector<int> numbers(clusters);
  for (int rank = 0; rank < clusters; ++rank) numbers[order[rank].second] = rank;
  return numbers;
}

}  // namespace escm::core

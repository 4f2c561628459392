#include "core/kinds/ocean/census.h"

#include <numeric>
#include <set>

#include "core/base/parallel.h"
#include "core/kinds/kind.h"
#include "core/kinds/ocean/levels.h"
#include "core/kinds/ocean/water.h"

namespace escm::core {
namespace {

Eigen::ArrayXd sumsByClass(const Labels& labels, int clusters, const Eigen::ArrayXd& values) {
  Eigen::ArrayXd sums = Eigen::ArrayXd::Zero(clusters);
  for (Eigen::Index point = 0; point < values.size(); ++point) {
    if (labels[point] != kNoLabel) sums[labels[point]] += values[point];
  }
  return sums;
}

std::vector<CensusEntry> censusOfSnapshot(const Dataset& dataset, const SnapshotResult& snapshot,
                                          int clusters, const Eigen::ArrayXd& areas, double kilometresDeep) {
  const Eigen::ArrayXd points = sumsByClass(snapshot.labels, clusters, Eigen::ArrayXd::Ones(areas.size()));
  const Eigen::ArrayXd area = sumsByClass(snapshot.labels, clusters, areas);
  const auto meansOf = [&](const Vector& values) -> Eigen::ArrayXd {
    return sumsByClass(snapshot.labels, clusters, areas * values.array().cast<double>()) / area;
  };

  std::vector<CensusEntry> entries(clusters);
  for (int channel = 0; channel < std::ssize(dataset.channels); ++channel) {
    const Eigen::ArrayXd means = meansOf(meanDuring(dataset, channel, snapshot.steps));
    for (int label = 0; label < clusters; ++label) entries[label].means.push_back(means[label]);
  }
  const std::vector<WaterLevel> levels = waterLevels(dataset);
  Eigen::ArrayXXd water = Eigen::ArrayXXd::Zero(clusters, 3);
  for (const WaterLevel level : levels) {
    const double share = channelShares(dataset)[level.salinity];
    const Water atLevel = waterDuring(dataset, level, snapshot.steps);
    water.col(0) += share * meansOf(atLevel.potentialTemperature);
    water.col(1) += share * meansOf(atLevel.salinity);
    water.col(2) += share * meansOf(atLevel.density);
  }
  if (levels.empty()) water = CensusEntry::kUnknown;
  for (int label = 0; label < clusters; ++label) {
    CensusEntry& entry = entries[label];
    entry.points = static_cast<int>(points[label]);
    entry.area = area[label];
    entry.volume = entry.area * kilometresDeep;
    entry.potentialTemperature = water(label, 0);
    entry.salinity = water(label, 1);
    entry.density = water(label, 2);
  }
  return entries;
}

}  // namespace

Census takeCensus(const Dataset& dataset, std::span<const SnapshotResult> snapshots, int clusters) {
  const Eigen::ArrayXd areas = weightsOf(dataset);
  const std::vector<double> layers =
      dataset.is<GridGeometry>() ? layerThicknesses(dataset.as<GridGeometry>()) : std::vector<double>();
  const double depth =
      layers.empty() ? CensusEntry::kUnknown : std::reduce(layers.begin(), layers.end()) / 1000;
  Census census(snapshots.size());
  parallelFor(static_cast<int>(snapshots.size()), [&](int snapshot) {
    census[snapshot] = censusOfSnapshot(dataset, snapshots[snapshot], clusters, areas, depth);
  });
  return census;
}

CensusEntry overallEntry(const Census& census, int label) {
  CensusEntry overall;
  for (const std::vector<CensusEntry>& snapshot : census) {
    const CensusEntry& entry = snapshot[label];
    if (overall.points == 0) {
      overall = entry;
    } else if (entry.points > 0) {
      overall.points += entry.points;
      overall.area += entry.area;
      overall.volume += entry.volume;
      const auto blend = [&](double& mean, double value) {
        mean += (value - mean) * entry.area / overall.area;
      };
      for (std::size_t i = 0; i < entry.means.size(); ++i) blend(overall.means[i], entry.means[i]);
      blend(overall.potentialTemperature, entry.potentialTemperature);
      blend(overall.salinity, entry.salinity);
      blend(overall.density, entry.density);
    }
  }
  return overall;
}

std::vector<CensusMeasure> meanProperties(const Dataset& dataset) {
  std::vector<CensusMeasure> measures;
  std::set<std::string> told;
  if (const std::vector<WaterLevel> levels = waterLevels(dataset); !levels.empty()) {
    measures = {{"θ", "°C", &CensusEntry::potentialTemperature},
                {"Salinity", "", &CensusEntry::salinity},
                {"σ₀", "kg/m³", &CensusEntry::density}};
    told = {dataset.channels[levels[0].temperature].name, dataset.channels[levels[0].salinity].name};
  }
  for (const Channel& variable : dataset.channels) {
    if (!told.insert(variable.name).second) continue;
    Eigen::VectorXd shares = channelShares(dataset);
    for (int channel = 0; channel < shares.size(); ++channel)
      shares[channel] *= dataset.channels[channel].name == variable.name ? 1 : 0;
    measures.push_back({variable.name, variable.unit, [shares](const CensusEntry& entry) {
                          return shares.dot(Eigen::VectorXd::Map(entry.means.data(), shares.size()));
                        }});
  }
  return measures;
}

}  // namespace escm::core

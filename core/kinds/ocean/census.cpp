#include "core/kinds/ocean/census.h"

#include "core/base/parallel.h"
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
                                          int clusters, const Eigen::ArrayXd& areas) {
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
    const Water atLevel = waterDuring(dataset, level, snapshot.steps);
    water.col(0) += meansOf(atLevel.potentialTemperature);
    water.col(1) += meansOf(atLevel.salinity);
    water.col(2) += meansOf(atLevel.density);
  }
  water *= levels.empty() ? CensusEntry::kUnknown : 1.0 / levels.size();
  for (int label = 0; label < clusters; ++label) {
    CensusEntry& entry = entries[label];
    entry.points = static_cast<int>(points[label]);
    entry.area = area[label];
    entry.potentialTemperature = water(label, 0);
    entry.salinity = water(label, 1);
    entry.density = water(label, 2);
  }
  return entries;
}

}  // namespace

Census takeCensus(const Dataset& dataset, std::span<const SnapshotResult> snapshots, int clusters) {
  const Eigen::ArrayXd areas = dataset.is<GridGeometry>() ? cellAreas(dataset.as<GridGeometry>())
                                                          : Eigen::ArrayXd::Ones(dataset.pointCount());
  Census census(snapshots.size());
  parallelFor(static_cast<int>(snapshots.size()), [&](int snapshot) {
    census[snapshot] = censusOfSnapshot(dataset, snapshots[snapshot], clusters, areas);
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

}  // namespace escm::core

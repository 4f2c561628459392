#pragma once

#include <functional>
#include <limits>
#include <span>
#include <vector>

#include "core/data/result.h"

namespace escm::core {

/// One class in one snapshot. Means are weighted by cell area, and are NaN for an empty class.
struct CensusEntry {
  static constexpr double kUnknown = std::numeric_limits<double>::quiet_NaN();

  int points = 0;
  /// In square kilometres; off a grid, each point counts 1.
  double area = 0;
  /// In cubic kilometres; NaN unless several depths were chosen.
  double volume = kUnknown;
  /// One for each channel.
  std::vector<double> means;
  /// Over the levels, by their thickness; NaN unless the data has both temperature and salinity.
  double potentialTemperature = kUnknown;
  double salinity = kUnknown;
  double density = kUnknown;
};

/// By snapshot, then class.
using Census = std::vector<std::vector<CensusEntry>>;

Census takeCensus(const Dataset& dataset, std::span<const SnapshotResult> snapshots, int clusters);

/// One class over all snapshots, with points and area summed.
CensusEntry overallEntry(const Census& census, int label);

/// One figure of a class, as the census and the trends give it.
struct CensusMeasure {
  std::string name;
  std::string unit;
  std::function<double(const CensusEntry&)> of;
};

/// A grid's mean properties: θ, salinity and σ₀ if it has those, and each other variable over all its levels.
std::vector<CensusMeasure> meanProperties(const Dataset& dataset);

}  // namespace escm::core

#pragma once

#include <string>
#include <vector>

#include "core/data/dataset.h"
#include "core/kinds/ocean/levels.h"

namespace escm::core {

inline bool isTemperature(Quantity quantity) {
  return quantity == Quantity::InSituTemperature || quantity == Quantity::PotentialTemperature;
}

/// The channels that hold temperature and salinity at one level.
struct WaterLevel {
  int temperature = 0;
  int salinity = 0;
};

/// In-situ temperature gives no potential temperature or density at a level whose depth is unknown.
bool givesDensity(const GridGeometry& grid, Quantity kindOfTemperature);

/// Empty unless the data set is a grid with both, and they give density.
std::vector<WaterLevel> waterLevels(const Dataset& dataset);

/// Each point's mean water over some steps; NaN where it was never seen. See seawater.h for conventions.
struct Water {
  Vector potentialTemperature;
  Vector salinity;
  Vector density;
};

Water waterDuring(const Dataset& dataset, WaterLevel level, StepRange steps);

/// The same from values at each of the grid's points, measured at `level` in the grid's unit.
Water waterFrom(const GridGeometry& grid, double level, Quantity kindOfTemperature, Vector temperature,
                Vector salinity);

/// Turns Conservative Temperature into potential temperature, value by value.
void makePotential(Eigen::Ref<Matrix> temperature, const Eigen::Ref<const Matrix>& salinity);

/// The name and unit of Water::density.
Channel densityChannel();

/// "Temperature at 1000 dbar", or the plain name of a channel that has no level.
std::string channelTitle(const Dataset& dataset, int channel);

}  // namespace escm::core

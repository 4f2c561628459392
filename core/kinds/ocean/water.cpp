#include "core/kinds/ocean/water.h"

#include <fmt/core.h>

#include <algorithm>

#include "core/kinds/ocean/seawater.h"

namespace escm::core {

bool givesDensity(const GridGeometry& grid, Quantity kindOfTemperature) {
  return kindOfTemperature == Quantity::PotentialTemperature || grid.levels.empty() ||
         isDepthUnit(grid.levelUnit);
}

std::vector<WaterLevel> waterLevels(const Dataset& dataset) {
  if (!dataset.is<GridGeometry>()) return {};
  const std::vector<Channel>& channels = dataset.channels;
  std::vector<WaterLevel> levels;
  for (int salinity = 0; salinity < std::ssize(channels); ++salinity) {
    if (channels[salinity].quantity != Quantity::Salinity) continue;
    const auto temperature = std::ranges::find_if(channels, [&](const Channel& channel) {
      return isTemperature(channel.quantity) && channel.level == channels[salinity].level;
    });
    if (temperature == channels.end() || !givesDensity(dataset.as<GridGeometry>(), temperature->quantity))
      continue;
    levels.push_back({static_cast<int>(temperature - channels.begin()), salinity});
  }
  return levels;
}

Water waterDuring(const Dataset& dataset, WaterLevel level, StepRange steps) {
  const Channel& temperature = dataset.channels[level.temperature];
  return waterFrom(dataset.as<GridGeometry>(), temperature.level.value_or(0), temperature.quantity,
                   meanDuring(dataset, level.temperature, steps), meanDuring(dataset, level.salinity, steps));
}

Water waterFrom(const GridGeometry& grid, double level, Quantity kindOfTemperature, Vector temperature,
                Vector salinity) {
  Vector density(salinity.size());
  const bool inDbar = grid.levelUnit == "dbar";
  for (Eigen::Index point = 0; point < density.size(); ++point) {
    if (kindOfTemperature == Quantity::InSituTemperature) {
      const auto [row, column] = grid.cells[point];
      const double pressure = inDbar ? level : pressureAtDepth(level, grid.latitude(row, column));
      temperature[point] = potentialTemperature(salinity[point], temperature[point], pressure);
    }
    density[point] = potentialDensity(salinity[point], temperature[point]);
  }
  return {std::move(temperature), std::move(salinity), std::move(density)};
}

void makePotential(Eigen::Ref<Matrix> temperature, const Eigen::Ref<const Matrix>& salinity) {
  temperature = salinity.binaryExpr(temperature, [](float salt, float conservative) {
    return static_cast<float>(potentialFromConservative(salt, conservative));
  });
}

Channel densityChannel() {
  return {"Density σ₀", "kg/m³"};
}

std::string channelTitle(const Dataset& dataset, int channel) {
  const Channel& which = dataset.channels[channel];
  if (!which.level || !dataset.is<GridGeometry>()) return which.name;
  return fmt::format("{} at {}", which.name, levelText(*which.level, dataset.as<GridGeometry>().levelUnit));
}

}  // namespace escm::core

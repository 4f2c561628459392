#include "core/kinds/ocean/levels.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <numeric>

namespace escm::core {

int nearestLevel(std::span<const double> levels, double wanted) {
  const auto distance = [wanted](double level) { return std::abs(level - std::abs(wanted)); };
  return static_cast<int>(std::ranges::min_element(levels, {}, distance) - levels.begin());
}

bool isDepthUnit(std::string_view unit) {
  return unit == "m" || unit == "dbar";
}

double defaultLevel(std::span<const double> levels, std::string_view unit) {
  return unit.empty() ? levels.front() : 1000;
}

std::string levelText(double level, std::string_view unit) {
  return unit.empty() ? fmt::format("level {:.6g}", level) : fmt::format("{:.6g} {}", level, unit);
}

std::vector<double> layerThicknesses(const GridGeometry& grid) {
  const std::vector<double>& chosen = grid.selection.levels;
  const std::optional<Interval>& range = grid.selection.levelRange;
  if (!isDepthUnit(grid.levelUnit) || chosen.empty() || grid.levels.size() < 2 ||
      (chosen.size() == 1 && !range))
    return {};
  std::vector<double> sorted = chosen;
  std::ranges::sort(sorted);
  const double floor = 1.5 * grid.levels.back() - 0.5 * grid.levels.end()[-2];
  const Interval ends =
      range ? Interval{range->from, std::min(range->to, floor)} : Interval{sorted.front(), sorted.back()};
  if (ends.to <= ends.from) return {};
  std::vector<double> thicknesses;
  for (const double level : chosen) {
    const auto at = std::ranges::find(sorted, level);
    thicknesses.push_back((at + 1 == sorted.end() ? ends.to : (level + at[1]) / 2) -
                          (at == sorted.begin() ? ends.from : (level + at[-1]) / 2));
  }
  return thicknesses;
}

Eigen::ArrayXd channelShares(const Dataset& dataset) {
  const GridGeometry& grid = dataset.as<GridGeometry>();
  const std::vector<double>& chosen = grid.selection.levels;
  std::vector<double> thicknesses = layerThicknesses(grid);
  if (thicknesses.empty()) thicknesses.assign(chosen.size(), 1);
  Eigen::ArrayXd shares = Eigen::ArrayXd::Ones(std::ssize(dataset.channels));
  for (int channel = 0; channel < shares.size() && !chosen.empty(); ++channel) {
    if (const std::optional<double> level = dataset.channels[channel].level)
      shares[channel] =
          thicknesses[nearestLevel(chosen, *level)] / std::reduce(thicknesses.begin(), thicknesses.end());
  }
  return shares;
}

}  // namespace escm::core

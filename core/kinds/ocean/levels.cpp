#include "core/kinds/ocean/levels.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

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

}  // namespace escm::core

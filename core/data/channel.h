#pragma once

#include <optional>
#include <string>

namespace escm {

enum class Quantity { Other, InSituTemperature, PotentialTemperature, Salinity };

/// One measured value of a point: a coordinate, a variable at a level, or a column of a table.
struct Channel {
  std::string name;
  std::string unit{};
  /// Temperatures are in degrees Celsius, and salinity is practical salinity.
  Quantity quantity = Quantity::Other;
  std::optional<double> level{};
};

}  // namespace escm

#pragma once

#include <span>
#include <string>
#include <string_view>

#include "core/data/dataset.h"

namespace escm::core {

/// The index of the nearest, whichever sign the wanted level has. Levels are positive downward.
int nearestLevel(std::span<const double> levels, double wanted);

/// Whether levels in this unit say how deep the water is, as numbered or density levels do not.
bool isDepthUnit(std::string_view unit);

/// The level to ask for when the user names none: 1000, or the first if levels are only counted.
double defaultLevel(std::span<const double> levels, std::string_view unit);

/// "1000 dbar".
std::string levelText(double level, std::string_view unit);

/// The thickness of the layer that each chosen level stands for: half-way to its neighbours, and out to the
/// ends of a range. Empty for a single level, and for levels that are no depths.
std::vector<double> layerThicknesses(const GridGeometry& grid);

/// Each channel's share of its variable: its level's share of the thickness, or an even one.
Eigen::ArrayXd channelShares(const Dataset& dataset);

}  // namespace escm::core

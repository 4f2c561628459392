#pragma once

#include <span>
#include <vector>

#include "core/data/result.h"

namespace escm::core {

/// Each label's new number, so that classes run from the lightest water to the densest over these
/// snapshots. Without both temperature and salinity they follow the first variable's mean: falling for a
/// temperature, as warm water is light, and rising for anything else. Empty classes come last.
std::vector<int> numbersLightestFirst(const Dataset& dataset, std::span<const SnapshotResult> snapshots,
                                      int clusters);

}  // namespace escm::core

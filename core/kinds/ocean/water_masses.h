#pragma once

#include <string>
#include <vector>

#include "core/data/result.h"

namespace escm::core {

/// A name that the user may accept. It is never applied by itself.
struct NameSuggestion {
  /// Empty if no known water mass fits.
  std::string name;
  /// How much of the class fits, the ranges and their source; or, without a name, what it is in each ocean.
  std::string reason;
};

/// For each class, the water mass whose ranges of temperature, salinity, place and depth hold most of its
/// area. Classes that get the same name are told apart by density. It takes temperature and salinity.
std::vector<NameSuggestion> suggestNames(const Dataset& dataset, const Result& result);

}  // namespace escm::core

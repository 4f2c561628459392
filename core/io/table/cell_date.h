#pragma once

#include <optional>
#include <string_view>

#include "core/data/selection.h"

namespace escm::io {

struct Moment {
  /// The day as written, and the time of day in whole seconds. A time with no date has year 0.
  Date date;
  /// Since 1970 in UTC, where a zone is given.
  double seconds = 0;
};

/// Reads a date, a month, a quarter or a time of day as people and spreadsheets write them. `order` decides
/// 01/02/2024, which Auto reads day first.
std::optional<Moment> cellMoment(std::string_view cell, DateOrder order);

}  // namespace escm::io

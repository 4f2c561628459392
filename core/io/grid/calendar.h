#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/data/date.h"

namespace escm::io {

inline constexpr std::int64_t kSecondsPerDay = 86400;

/// The calendars of the CF conventions.
class Calendar {
 public:
  /// Takes the spellings of CF and of common models; empty and "none" are "standard". Throws Error for
  /// others.
  explicit Calendar(std::string_view name = {});

  std::string_view name() const;
  int daysInMonth(Date date) const;
  /// From an origin of the calendar's own, so only differences have a meaning.
  std::int64_t secondsOf(Date date) const;
  Date dateAt(std::int64_t seconds) const;

 private:
  enum class Kind { Standard, Gregorian, Julian, NoLeap, AllLeap, ThirtyDayMonths };

  std::int64_t dayOf(Date date) const;

  Kind kind_ = Kind::Standard;
};

struct DatedAxis {
  std::vector<Date> dates;
  Calendar calendar;
};

/// Whether units are those of dates, such as "days since 1950-01-01".
bool isDateUnit(std::string_view units);

/// In UTC. Months and years are counted on the calendar, never as fixed lengths. Throws Error.
DatedAxis decodeDates(std::span<const double> values, std::string_view units, std::string_view calendar);

/// The first YYYYMM or YYYYMMDD in a file's name, with or without separators. A month is dated mid-way.
std::optional<Date> dateInName(std::string_view name);

}  // namespace escm::io

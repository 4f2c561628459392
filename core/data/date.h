#pragma once

#include <compare>
#include <string>

namespace escm {

/// A moment in the calendar of the file that it came from. Year 0 is a climatology.
struct Date {
  int year = 0;
  int month = 1;
  int day = 1;
  /// Since midnight.
  int second = 0;

  auto operator<=>(const Date&) const = default;  // NOLINT(modernize-use-nullptr): a false alarm
};

/// Months since January of year 0.
int monthNumber(Date date);
Date firstOfMonth(int monthNumber);

/// "Jan 2004" and "15 Jan 2004"; a climatology has no year. Year 1 is "0001", lest it read as a day.
std::string monthText(Date date);
std::string dayText(Date date);

}  // namespace escm

#pragma once

#include <compare>

namespace escm {

/// A day in the calendar of the file that it came from. Year 0 is a climatology.
struct Date {
  int year = 0;
  int month = 1;
  int day = 1;

  auto operator<=>(const Date&) const = default;
};

}  // namespace escm

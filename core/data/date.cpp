#include "core/data/date.h"

#include <fmt/core.h>

#include <array>

namespace escm {

int monthNumber(Date date) {
  return 12 * date.year + date.month - 1;
}

Date firstOfMonth(int monthNumber) {
  const int month = (monthNumber % 12 + 12) % 12;
  return {.year = (monthNumber - month) / 12, .month = month + 1};
}

std::string monthText(Date date) {
  constexpr std::array kMonths{"Jan", "Feb", "Mar", "Apr", "May", "Jun",
                               "Jul", "Aug", "Sep", "Oct", "Nov", "Dec"};
  const char* month = kMonths.at(date.month - 1);
  return date.year == 0 ? month : fmt::format("{} {:04}", month, date.year);
}

std::string dayText(Date date) {
  return fmt::format("{} {}", date.day, monthText(date));
}

}  // namespace escm

#include "core/io/grid/calendar.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <utility>

#include "core/base/errors.h"
#include "core/base/text.h"
#include "core/io/grid/words.h"

namespace escm::io {
namespace {

constexpr std::string_view kDecimalDigits = "0123456789";
constexpr std::string_view kPackedDateUnit = "day as %y%m%d";
constexpr double kFarthestYears = 1e6;
/// The day after 4 October 1582 in the standard calendar.
constexpr Date kGregorianReform{1582, 10, 15};

std::int64_t floorDivide(std::int64_t value, std::int64_t by) {
  return value / by - (value % by < 0 ? 1 : 0);
}

std::vector<std::string_view> digitRuns(std::string_view text) {
  std::vector<std::string_view> runs;
  for (std::size_t at = 0; (at = text.find_first_of(kDecimalDigits, at)) != std::string_view::npos;) {
    runs.push_back(text.substr(at, text.find_first_not_of(kDecimalDigits, at) - at));
    at += runs.back().size();
  }
  return runs;
}

/// -1 if it is too long to be part of a date.
int datePart(std::string_view digits) {
  int number = -1;
  if (digits.size() <= 6) std::from_chars(digits.data(), digits.data() + digits.size(), number);
  return number;
}

bool isSoundDate(Date date) {
  return date.year >= 0 && date.month >= 1 && date.month <= 12 && date.day >= 1 && date.day <= 31 &&
         date.second >= 0 && date.second <= kSecondsPerDay;
}

/// Takes "+10:00", "-6" or "+0530" off the end of a date and time. Returns the seconds ahead of UTC.
int takeTimeZone(std::string_view& text) {
  // A minus sign also separates the parts of a date, and after a time the sign may be left out.
  const std::size_t clock = text.find(':');
  const std::size_t start = std::min(
      {text.find('+'), text.find(" -"), text.find("utc"), text.find("gmt"), text.find_first_of("- ", clock)});
  if (start == std::string_view::npos || digitRuns(text.substr(0, start)).size() < 3) return 0;
  const std::string_view zone = text.substr(start);
  text = text.substr(0, start);
  const std::vector<std::string_view> runs = digitRuns(zone);
  if (runs.empty()) return 0;
  const int first = datePart(runs[0]);
  const int minutes = runs[0].size() > 2 ? first / 100 * 60 + first % 100
                                         : 60 * first + (runs.size() > 1 ? datePart(runs[1]) : 0);
  if (minutes < 0 || minutes > 24 * 60) throw Error("the time zone \"{}\" is not known", trimmed(zone));
  return 60 * (zone.find('-') == std::string_view::npos ? minutes : -minutes);
}

struct TimeOrigin {
  Date local;
  int secondsAheadOfUtc = 0;
};

TimeOrigin originOfUnits(std::string_view units) {
  std::string_view text = trimmed(units.substr(units.find(" since ") + 7));
  const int zone = takeTimeZone(text);
  const std::vector<std::string_view> runs = digitRuns(text);
  std::array<int, 6> parts{-1, 1, 1, 0, 0, 0};
  for (std::size_t i = 0; i < std::min(runs.size(), parts.size()); ++i) parts[i] = datePart(runs[i]);
  const Date origin{parts[0], parts[1], parts[2], 60 * (60 * std::min(parts[3], 99) + parts[4]) + parts[5]};
  const bool yearFirst =
      !runs.empty() && runs[0].size() <= 4 && text.data() == runs[0].data() &&
      text.substr(0, runs.size() < 2 ? 0 : runs[1].data() - text.data()).find_first_not_of("0123456789-/ ") ==
          std::string_view::npos;
  if (!yearFirst || !isSoundDate(origin))
    throw Error("the date in the time units \"{}\" is not YYYY-MM-DD", units);
  return {origin, zone};
}

Date monthsAfter(Date origin, double months, const Calendar& calendar) {
  const double whole = std::floor(months + 1e-4);
  Date date = firstOfMonth(monthNumber(origin) + static_cast<int>(whole));
  const int days = calendar.daysInMonth(date);
  date.day = std::clamp(origin.day + static_cast<int>((months - whole) * days), 1, days);
  return date;
}

Date unpackedDate(double value) {
  const int whole = value >= 0 && value < 1e9 ? static_cast<int>(value) : 0;
  const Date date{whole / 10000, whole / 100 % 100, whole % 100};
  if (!isSoundDate(date)) throw Error("the time {} is not a date", value);
  return {date.year, date.month, date.day, static_cast<int>((value - whole) * kSecondsPerDay)};
}

}  // namespace

Calendar::Calendar(std::string_view name) {
  // Only letters and digits count, so "365_DAYS" is "365days". The longest are those of ROMS.
  std::string letters = spacedWords(name);
  std::erase(letters, ' ');
  if (letters.empty()) return;
  constexpr auto kNames = std::to_array<std::pair<std::string_view, Kind>>({
      {"standard gregorian none nocalendar", Kind::Standard},
      {"prolepticgregorian gregorianproleptic proleptic iso8601 utc tai", Kind::Gregorian},
      {"julian 36525day 36525days 36525daysineveryyear", Kind::Julian},
      {"noleap 365 365d 365day 365days 3650daysineveryyear", Kind::NoLeap},
      {"allleap 366 366d 366day 366days", Kind::AllLeap},
      {"360 360d 360day 360days thirtydaymonths uniform30day 3600daysineveryyear", Kind::ThirtyDayMonths},
  });
  const auto* known =
      std::ranges::find_if(kNames, [&](const auto& it) { return isAmong(letters, it.first); });
  if (known == kNames.end()) throw Error("the calendar \"{}\" is not one of CF's", name);
  kind_ = known->second;
}

std::string_view Calendar::name() const {
  constexpr std::array kNames{"standard", "proleptic_gregorian", "julian", "noleap", "all_leap", "360_day"};
  return kNames[static_cast<std::size_t>(kind_)];
}

std::int64_t Calendar::dayOf(Date date) const {
  if (kind_ == Kind::ThirtyDayMonths) return std::int64_t{30} * monthNumber(date) + date.day;
  // Years that start in March have their leap day last.
  const std::int64_t year = date.year - (date.month < 3 ? 1 : 0);
  const std::int64_t days = 365 * year + (153 * ((date.month + 9) % 12) + 2) / 5 + date.day;
  if (kind_ == Kind::NoLeap) return days;
  if (kind_ == Kind::AllLeap) return days + year;
  const bool julian = kind_ == Kind::Julian || (kind_ == Kind::Standard && date < kGregorianReform);
  return days + floorDivide(year, 4) + (julian ? -2 : floorDivide(year, 400) - floorDivide(year, 100));
}

int Calendar::daysInMonth(Date date) const {
  const int month = monthNumber(date);
  return static_cast<int>(dayOf(firstOfMonth(month + 1)) - dayOf(firstOfMonth(month)));
}

std::int64_t Calendar::secondsOf(Date date) const {
  return dayOf(date) * kSecondsPerDay + date.second;
}

Date Calendar::dateAt(std::int64_t seconds) const {
  const std::int64_t day = floorDivide(seconds, kSecondsPerDay);
  int month = static_cast<int>(day / 31);
  while (const auto months = static_cast<int>((day - dayOf(firstOfMonth(month))) / 31)) month += months;
  while (dayOf(firstOfMonth(month)) > day) --month;
  while (dayOf(firstOfMonth(month + 1)) <= day) ++month;
  Date date = firstOfMonth(month);
  date.day += static_cast<int>(day - dayOf(date));
  if (kind_ == Kind::Standard && month == monthNumber(kGregorianReform) && date.day > 4) date.day += 10;
  date.second = static_cast<int>(seconds - day * kSecondsPerDay);
  return date;
}

bool isDateUnit(std::string_view units) {
  const std::string lower = lowerCase(units);
  return lower.find(" since ") != std::string::npos || lower.starts_with(kPackedDateUnit);
}

DatedAxis decodeDates(std::span<const double> values, std::string_view units, std::string_view calendar) {
  DatedAxis axis{{}, Calendar(calendar)};
  const std::string lower = lowerCase(trimmed(units));
  if (lower.starts_with(kPackedDateUnit)) {
    for (const double value : values) axis.dates.push_back(unpackedDate(value));
    return axis;
  }
  const auto [origin, zone] = originOfUnits(lower);
  // The standard calendar has no year 0.
  if (origin.year == 0 && axis.calendar.name() == "standard") axis.calendar = Calendar("proleptic_gregorian");

  struct Unit {
    std::string_view start;
    double seconds;
    int months = 0;
  };
  constexpr auto kUnits = std::to_array<Unit>({{"year", 3e7, 12},
                                               {"yr", 3e7, 12},
                                               {"common_year", 3e7, 12},
                                               {"mon", 3e6, 1},
                                               {"week", 604800},
                                               {"d", 86400},
                                               {"h", 3600},
                                               {"min", 60},
                                               {"s", 1},
                                               {"milli", 1e-3},
                                               {"ms", 1e-3},
                                               {"micro", 1e-6},
                                               {"us", 1e-6},
                                               {"µs", 1e-6},
                                               {"ns", 1e-9},
                                               {"nano", 1e-9}});
  const auto* unit =
      std::ranges::find_if(kUnits, [&](const Unit& it) { return lower.starts_with(it.start); });
  if (unit == kUnits.end()) throw Error("the time units \"{}\" are not known", units);
  for (const double value : values) {
    if (!std::isfinite(value) || std::abs(value) * unit->seconds > kFarthestYears * 3e7) {
      throw Error("the time axis holds {:g}, which is not a date", value);
    }
    axis.dates.push_back(unit->months > 0 ? monthsAfter(origin, value * unit->months, axis.calendar)
                                          : axis.calendar.dateAt(axis.calendar.secondsOf(origin) - zone +
                                                                 std::llround(value * unit->seconds)));
  }
  return axis;
}

std::optional<Date> dateInName(std::string_view name) {
  const std::vector<std::string_view> runs = digitRuns(name);
  for (std::size_t first = 0; first < runs.size(); ++first) {
    std::string digits(runs[first]);
    for (std::size_t next = first + 1; next < runs.size() && (digits.size() == 4 || digits.size() == 6);
         ++next) {
      const bool adjoins = runs[next].data() == runs[next - 1].data() + runs[next - 1].size() + 1;
      if (!adjoins || runs[next].size() > 2) break;
      digits += fmt::format("{:0>2}", runs[next]);
    }
    if (digits.size() != 6 && digits.size() != 8) continue;
    const Date date{datePart(digits.substr(0, 4)), datePart(digits.substr(4, 2)),
                    digits.size() == 8 ? datePart(digits.substr(6)) : 15};
    if (date.year >= 1800 && date.year <= 2300 && isSoundDate(date)) return date;
  }
  return std::nullopt;
}

}  // namespace escm::io

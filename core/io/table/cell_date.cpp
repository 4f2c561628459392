#include "core/io/table/cell_date.h"

#include <algorithm>
#include <array>
#include <chrono>
#include <regex>

#include "core/io/table/cell_text.h"

namespace escm::io {
namespace {

/// From 1; 0 unless the word is the first three or more letters of one of the names.
template <std::size_t Count>
int placeAmong(const std::array<std::string_view, Count>& names, std::string_view word) {
  const auto name = std::ranges::find_if(names, [&](std::string_view one) { return one.starts_with(word); });
  return word.size() < 3 || name == names.end() ? 0 : static_cast<int>(name - names.begin()) + 1;
}

struct DateWords {
  std::vector<std::string> numbers;
  /// From the name of a month, or the number of a quarter; 0 if there is neither.
  int month = 0;
};

std::optional<DateWords> dateWords(const std::string& text) {
  constexpr std::array<std::string_view, 12> kMonths{"january",   "february", "march",    "april",
                                                     "may",       "june",     "july",     "august",
                                                     "september", "october",  "november", "december"};
  constexpr std::array<std::string_view, 7> kWeekdays{"monday", "tuesday",  "wednesday", "thursday",
                                                      "friday", "saturday", "sunday"};
  static const std::regex kWord(
      R"(q([1-4])(?!\d)|(\d{1,4})(?!\d)(?:st|nd|rd|th|年|月|日)?|([a-z]+)|[-/., ]+)");
  DateWords words;
  std::smatch word;
  for (auto at = text.begin(); at != text.end(); at = word[0].second) {
    if (!std::regex_search(at, text.end(), word, kWord, std::regex_constants::match_continuous))
      return std::nullopt;
    if (word[2].matched) words.numbers.push_back(word[2]);
    if (!word[1].matched && (!word[3].matched || placeAmong(kWeekdays, word.str(3)) > 0)) continue;
    const int month = word[1].matched ? 3 * std::stoi(word[1]) - 2 : placeAmong(kMonths, word.str(3));
    if (month == 0 || words.month != 0) return std::nullopt;
    words.month = month;
  }
  return words;
}

/// Two digits are a year from 1969 to 2068, as in POSIX. Anything else gives a year that no date has.
int yearWritten(const std::string& digits) {
  const int year = std::stoi(digits);
  if (digits.size() == 2) return year + (year < 69 ? 2000 : 1900);
  return digits.size() == 4 ? year : -1;
}

std::optional<Date> dateWritten(const std::string& text, DateOrder order) {
  static const std::regex kCompact(R"(((?:19|20)\d\d)(\d\d)(\d\d))");
  const auto words =
      dateWords(std::regex_match(text, kCompact) ? std::regex_replace(text, kCompact, "$1-$2-$3") : text);
  if (!words) return std::nullopt;
  std::vector<std::string> rest = words->numbers;
  if (rest.empty()) return words->month > 0 ? std::optional(Date{0, words->month}) : std::nullopt;

  const bool yearFirst = rest.front().size() == 4;
  const std::string year = yearFirst ? rest.front() : rest.back();
  rest.erase(yearFirst ? rest.begin() : rest.end() - 1);
  if (words->month > 0) {
    if (rest.size() > 1) return std::nullopt;
    return Date{yearWritten(year), words->month, rest.empty() ? 1 : std::stoi(rest[0])};
  }
  const bool dotted = text.find('.') != std::string::npos;
  // 2024.5 is a number, and 24-01-05 could run either way.
  if (rest.size() == 1 && year.size() == 4 && !(yearFirst && dotted))
    return Date{yearWritten(year), std::stoi(rest[0])};
  if (rest.size() != 2 ||
      (year.size() != 4 && text.find('-') != std::string::npos && order == DateOrder::Auto))
    return std::nullopt;
  const bool monthFirst = yearFirst || order == DateOrder::MonthFirst;
  return Date{yearWritten(year), std::stoi(rest[monthFirst ? 0 : 1]), std::stoi(rest[monthFirst ? 1 : 0])};
}

}  // namespace

std::optional<Moment> cellMoment(std::string_view cell, DateOrder order) {
  constexpr std::size_t kLongestDate = 80;
  if (cell.empty() || cell.size() > kLongestDate) return std::nullopt;
  static const std::regex kClock(
      R"((?:^|[t ,]+)(\d\d?):([0-5]\d)(?::([0-5]\d(?:[.,]\d+)?))? ?(?:([ap])\.?m\.?)? ?(?:z|utc|gmt)?(?:([+-])(\d\d):?(\d\d)?)?$)");
  const std::string text = foldedText(cell);
  std::smatch clock;
  const bool timed = text.find(':') != std::string::npos && std::regex_search(text, clock, kClock);
  const std::optional<Date> date =
      timed && clock.position() == 0 ? Date() : dateWritten(timed ? clock.prefix() : text, order);
  if (!date || date->year < 0 || date->month > 12 || date->day > 31) return std::nullopt;
  const std::chrono::year_month_day day = std::chrono::year(date->year) / date->month / date->day;
  if (!day.ok()) return std::nullopt;

  Moment moment{*date, 86400.0 * static_cast<double>(std::chrono::sys_days(day).time_since_epoch().count())};
  if (!timed) return moment;
  const auto part = [&](int group) { return clock[group].matched ? std::stoi(clock[group]) : 0; };
  if (part(1) > (clock[4].matched ? 12 : 24)) return std::nullopt;
  const int hour = clock[4].matched ? part(1) % 12 + (clock[4] == "p" ? 12 : 0) : part(1);
  moment.date.second = 3600 * hour + 60 * part(2) + part(3);
  const std::string fraction = clock[3].length() > 2 ? clock.str(3).substr(3) : "0";
  moment.seconds += moment.date.second + cellNumber("0." + fraction, DecimalMark::Point).value_or(0) -
                    (clock[5] == "-" ? -1 : 1) * (3600 * part(6) + 60 * part(7));
  return moment;
}

}  // namespace escm::io

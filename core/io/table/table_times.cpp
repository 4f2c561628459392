#include <algorithm>
#include <chrono>
#include <cmath>
#include <map>
#include <numeric>

#include "core/base/text.h"
#include "core/io/table/cell_date.h"
#include "core/io/table/cell_text.h"
#include "core/io/table/table_keys.h"

namespace escm::io {
namespace {

constexpr std::size_t kMostTimes = 100'000;

struct TableTime {
  double order = 0;
  std::string name;
  std::optional<Date> date{};
};

/// The reading of each distinct spelling, up to the first that cannot be read.
using TimeReadings = std::vector<TableTime>;

/// A spreadsheet that loses a date's format shows its days since 30 December 1899.
std::string dateOfSerial(std::string_view cell) {
  using namespace std::chrono;
  const std::optional<double> serial = cellNumber(cell, DecimalMark::Point);
  if (!serial || *serial < 10'000 || *serial > 99'999) return std::string(cell);
  const year_month_day date(sys_days(1899y / December / 30) + days(std::lround(*serial)));
  return fmt::format("{}-{}-{}", int{date.year()}, unsigned{date.month()}, unsigned{date.day()});
}

/// Date and time of day, or year, month and day, as one text.
std::string timeText(const TextTable& table, const TableLayout& layout, int row) {
  std::string text(table.cell(row, layout.time.front()));
  if (text.size() == 5 && lowerCase(table.names()[layout.time.front()]) == "date") text = dateOfSerial(text);
  for (const int column : std::span(layout.time).subspan(1)) {
    const std::string_view part = table.cell(row, column);
    const bool quarter = foldedText(table.names()[column]) == "quarter" && part.size() == 1;
    text.append(quarter ? " Q" : " ").append(part);
  }
  return std::string(trimmed(text));
}

TimeReadings readAsDates(const std::vector<std::string>& texts, DateOrder order) {
  std::vector<Moment> moments;
  for (const std::string& text : texts) {
    const std::optional<Moment> moment = cellMoment(text, order);
    if (!moment) break;
    moments.push_back(*moment);
  }
  const bool daily =
      std::ranges::all_of(moments, [](const Moment& moment) { return moment.date.second == 0; });
  const bool monthly =
      daily && std::ranges::all_of(moments, [](const Moment& moment) { return moment.date.day == 1; });
  TimeReadings times;
  for (const auto& [date, seconds] : moments) {
    std::string name = monthly ? monthText(date) : dayText(date);
    if (!daily) {
      name = date.year == 0 ? "" : name.append(" ");
      name += fmt::format("{:02}:{:02}:{:02}", date.second / 3600, date.second / 60 % 60, date.second % 60);
    }
    times.push_back({seconds, std::move(name), date});
  }
  return times;
}

/// 3, 0.25 or "week 3". The word before the number must be the same in all.
TimeReadings readAsNumbers(const std::vector<std::string>& texts, DecimalMark mark) {
  const std::string first = foldedText(texts.front());
  const std::string word = isNumberCell(first) ? "" : first.substr(0, first.find_first_of("0123456789"));
  TimeReadings times;
  for (const std::string& text : texts) {
    const std::string folded = foldedText(text);
    const std::optional<double> number =
        folded.starts_with(word) ? cellNumber(folded.substr(word.size()), mark) : std::nullopt;
    if (!number) break;
    TableTime& time = times.emplace_back(TableTime{*number, fmt::format("{}{}", word, *number)});
    if (*number >= 1000 && *number < 3000 && *number == std::floor(*number))
      time.date = Date{static_cast<int>(*number)};
  }
  return times;
}

TimeReadings readTimes(const TextTable& table, const TableLayout& layout, const Numbering& spellings,
                       DateOrder order) {
  const std::vector<std::string>& texts = spellings.names;
  const auto timeError = [&](std::size_t spelling, std::string_view complaint) {
    const std::string place = table.place(spellings.firstRow[spelling]);
    return texts[spelling].empty()
               ? Error("{} has no time.", place)
               : Error("{}: the time {} {}", place, quotedCell(texts[spelling]), complaint);
  };
  std::vector<TimeReadings> readings;
  readings.push_back(readAsDates(texts, order));
  if (order == DateOrder::Auto) readings.push_back(readAsDates(texts, DateOrder::MonthFirst));
  if (readings.front().size() == texts.size() && readings.back().size() == texts.size()) {
    for (std::size_t i = 0; i < texts.size(); ++i) {
      // Wherever dates are written with dots, the day comes first.
      if (readings.front()[i].order == readings.back()[i].order || std::ranges::count(texts[i], '.') >= 2)
        continue;
      throw timeError(i,
                      "could have its day or its month first. Give --date-order day-first or month-first.");
    }
  }
  readings.push_back(readAsNumbers(texts, layout.mark));
  readings.push_back(
      readAsNumbers(texts, layout.mark == DecimalMark::Comma ? DecimalMark::Point : DecimalMark::Comma));
  TimeReadings& furthest = *std::ranges::max_element(readings, {}, &TimeReadings::size);
  if (furthest.size() < texts.size()) {
    throw timeError(furthest.size(), furthest.empty() ? "is not a number, or a date such as 2024-01-31."
                                                      : "is not a valid time written like those before it.");
  }
  return std::move(furthest);
}

bool inChosenMonths(const TextTable& table, const TableTime& time, const Selection& selection) {
  if (!selection.from && !selection.to) return true;
  if (!time.date)
    throw Error(AtFault{"from"}, "--from and --to need dates, and {} has times such as {}.", table.source(),
                quotedCell(time.name));
  const int month = monthNumber(*time.date);
  return month >= monthNumber(selection.from.value_or(*time.date)) &&
         month <= monthNumber(selection.to.value_or(*time.date));
}

void noteGapInTime(const std::vector<double>& order, const std::vector<std::string>& names,
                   std::vector<std::string>& notes) {
  if (order.size() < 3) return;
  std::vector<double> gaps(order.size());
  std::adjacent_difference(order.begin(), order.end(), gaps.begin());
  const auto [shortest, longest] = std::minmax_element(gaps.begin() + 1, gaps.end());
  if (*longest < 1.5 * *shortest) return;
  const auto after = longest - gaps.begin();
  notes.push_back(
      fmt::format("The times are uneven, with the longest gap from {} to {}. Each counts as one step.",
                  names[after - 1], names[after]));
}

}  // namespace

Numbering numberTimes(TextTable& table, const TableLayout& layout, const Selection& selection,
                      std::vector<std::string>& notes) {
  if (layout.time.empty()) return numberRows(table.rowCount(), [](int /*row*/) { return "all rows"; });
  const Numbering spellings =
      numberRows(table.rowCount(), [&](int row) { return timeText(table, layout, row); });
  if (spellings.names.size() > kMostTimes)
    throw Error("{} is past the limit of {} different times.", table.source(), kMostTimes);
  const TimeReadings readings = readTimes(table, layout, spellings, selection.dateOrder);

  std::map<double, std::vector<int>> spellingsAt;
  for (int spelling = 0; spelling < std::ssize(readings); ++spelling) {
    if (inChosenMonths(table, readings[spelling], selection))
      spellingsAt[readings[spelling].order].push_back(spelling);
  }
  if (spellingsAt.size() > 2 && 2 * std::ssize(spellingsAt) > table.rowCount()) {
    throw Error("{}: its {} rows have {} different times. Round them, so that points share their times.",
                table.source(), table.rowCount(), spellingsAt.size());
  }
  if (spellingsAt.empty())
    throw Error(AtFault{"from"}, "{} has no rows between --from and --to.", table.source());
  Numbering times;
  std::vector<double> order;
  std::vector<int> stepOf(readings.size(), kNoLabel);
  for (const auto& [moment, group] : spellingsAt) {
    for (const int spelling : group) stepOf[spelling] = static_cast<int>(order.size());
    order.push_back(moment);
    times.names.push_back(readings[group.front()].name);
  }
  noteGapInTime(order, times.names, notes);

  std::vector<int> rows;
  for (int row = 0; row < table.rowCount(); ++row) {
    if (const int step = stepOf[spellings.ofRow[row]]; step != kNoLabel) {
      rows.push_back(row);
      times.ofRow.push_back(step);
    }
  }
  table.keepRows(rows);
  return times;
}

}  // namespace escm::io

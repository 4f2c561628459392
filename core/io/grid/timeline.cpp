#include "core/io/grid/timeline.h"

#include <algorithm>
#include <cmath>
#include <map>

#include "core/base/errors.h"

namespace escm::io {
namespace {

using StoredSteps = std::vector<StoredStep>;

Date monthOfDate(Date date) {
  return {date.year, date.month};
}

Date dayOfDate(Date date) {
  return {date.year, date.month, date.day};
}

Date wholeDate(Date date) {
  return date;
}

using DateRounding = Date (*)(Date);

/// The coarsest rounding that keeps sorted dates apart.
DateRounding coarsestRounding(std::span<const Date> dates) {
  for (const DateRounding rounding : {monthOfDate, dayOfDate}) {
    if (std::ranges::adjacent_find(dates, {}, rounding) == dates.end()) return rounding;
  }
  return wholeDate;
}

std::vector<Date> datesOfSteps(const StoredSteps& steps) {
  std::vector<Date> dates;
  dates.reserve(steps.size());
  for (const StoredStep& step : steps) dates.push_back(step.date());
  return dates;
}

std::string filesOfSteps(const StoredStep& first, const StoredStep& second) {
  return first.part->file == second.part->file ? first.part->file
                                               : first.part->file + " and " + second.part->file;
}

std::string spanOfSteps(const StoredSteps& steps) {
  return fmt::format("{} to {}", monthText(steps.front().date()), monthText(steps.back().date()));
}

StoredSteps allSteps(const Field& field) {
  StoredSteps steps;
  for (const FieldPart& part : field.parts) {
    if (field.parts.size() > 1 && part.time.dates.empty()) {
      throw Error(
          "{} is in several files, and {} gives it no date, so their order is unknown. Add a time axis, "
          "or put YYYY_MM in the file names.",
          field.name, part.file);
    }
    constexpr Date kLeapMonth{2004, 2};
    if (part.time.calendar.daysInMonth(kLeapMonth) != field.parts[0].time.calendar.daysInMonth(kLeapMonth)) {
      throw Error("{} and {} use different calendars.", field.parts[0].file, part.file);
    }
    for (int index = 0; index < part.steps; ++index) steps.push_back({&part, index});
  }
  if (!field.parts[0].time.dates.empty()) std::ranges::stable_sort(steps, {}, &StoredStep::date);
  return steps;
}

StoredSteps chosenSteps(const Field& field, const Selection& selection) {
  StoredSteps all = allSteps(field);
  if (!selection.from && !selection.to) return all;
  if (field.parts[0].time.dates.empty()) {
    throw Error("{} in {} has no dates, so none can be chosen.", field.name, field.parts[0].file);
  }
  StoredSteps steps;
  std::ranges::copy_if(all, std::back_inserter(steps), [&](const StoredStep& step) {
    const int month = monthNumber(step.date());
    return (!selection.from || month >= monthNumber(*selection.from)) &&
           (!selection.to || month <= monthNumber(*selection.to));
  });
  if (steps.empty()) {
    throw Error("{} has nothing between the chosen dates: {} runs from {}.",
                filesOfSteps(all.front(), all.back()), field.name, spanOfSteps(all));
  }
  return steps;
}

void keepMonths(const Field& field, const std::vector<int>& months, StoredSteps& steps) {
  if (months.empty()) return;
  if (field.parts[0].time.dates.empty())
    throw Error(AtFault{"months"}, "{} in {} has no dates, so no months can be chosen.", field.name,
                field.parts[0].file);
  std::erase_if(steps,
                [&](const StoredStep& step) { return std::ranges::count(months, step.date().month) == 0; });
  if (steps.empty())
    throw Error(AtFault{"months"}, "{} has nothing in the chosen months.", field.parts[0].file);
}

void setRepeatsAside(int field, Timeline& timeline) {
  StoredSteps distinct;
  for (const StoredStep& step : timeline.steps[field]) {
    if (!distinct.empty() && distinct.back().date() == step.date()) {
      timeline.repeats.push_back({field, distinct.back(), step});
    } else {
      distinct.push_back(step);
    }
  }
  timeline.steps[field] = std::move(distinct);
}

/// Windows count steps, so a missing or doubled one would shift every window after it. Records that are
/// uneven throughout are taken as they are.
void requireEvenSteps(const Field& field, const StoredSteps& steps) {
  const Calendar& calendar = steps[0].part->time.calendar;
  std::vector<double> days;
  for (std::size_t i = 1; i < steps.size(); ++i) {
    const auto seconds = calendar.secondsOf(steps[i].date()) - calendar.secondsOf(steps[i - 1].date());
    days.push_back(static_cast<double>(seconds) / kSecondsPerDay);
  }
  if (days.empty()) return;
  std::vector<double> sorted = days;
  std::ranges::sort(sorted);
  const double usual = sorted[(sorted.size() - 1) / 2];
  const bool monthly = usual > 27 && usual < 32;
  const bool even = monthly || 2 * std::ranges::count_if(days, [&](double it) {
                                 return std::abs(it - usual) < 0.15 * usual;
                               }) > std::ssize(days);
  const auto text = monthly ? monthText : dayText;
  for (std::size_t i = 0; i < days.size(); ++i) {
    const Date before = steps[i].date();
    const Date after = steps[i + 1].date();
    if (monthly && days[i] < 20 && before.month == after.month)
      refuseRepeat(field, steps[i], steps[i + 1], monthText(after));
  }
  for (std::size_t i = 0; even && i < days.size(); ++i) {
    if (days[i] < 1.7 * usual) continue;
    throw Error(
        "Time has a gap in {}: {} is missing between {} and {}. Add what is missing, or choose dates on "
        "one side of the gap.",
        filesOfSteps(steps[i], steps[i + 1]), field.name, text(steps[i].date()), text(steps[i + 1].date()));
  }
}

/// Dates match as finely as the densest field needs, so the 1st and the 15th of a month can be one step.
void keepSharedDates(std::span<const Field* const> fields, std::vector<StoredSteps>& steps) {
  DateRounding rounding = monthOfDate;
  for (const StoredSteps& ofField : steps) {
    const DateRounding needed = coarsestRounding(datesOfSteps(ofField));
    if (rounding != wholeDate && needed != monthOfDate) rounding = needed;
  }
  std::map<Date, std::size_t> holders;
  for (const StoredSteps& ofField : steps) {
    for (const StoredStep& step : ofField) ++holders[rounding(step.date())];
  }
  if (std::ranges::none_of(holders, [&](const auto& it) { return it.second == steps.size(); })) {
    throw Error("{} ({}) and {} ({}) have no dates in common in {}.", fields.front()->name,
                spanOfSteps(steps.front()), fields.back()->name, spanOfSteps(steps.back()),
                filesOfSteps(steps.front()[0], steps.back()[0]));
  }
  for (StoredSteps& ofField : steps) {
    std::erase_if(ofField,
                  [&](const StoredStep& step) { return holders[rounding(step.date())] < steps.size(); });
  }
}

}  // namespace

Timeline sharedTimeline(std::span<const Field* const> fields, const Selection& selection,
                        std::vector<std::string>& notes) {
  Timeline timeline;
  std::size_t most = 0;
  const auto dated = [](const Field* field) { return !field->parts[0].time.dates.empty(); };
  for (const Field* field : fields) {
    const StoredSteps& steps = timeline.steps.emplace_back(chosenSteps(*field, selection));
    if (dated(field)) {
      setRepeatsAside(static_cast<int>(timeline.steps.size()) - 1, timeline);
      requireEvenSteps(*field, steps);
    }
    keepMonths(*field, selection.months, timeline.steps.back());
    most = std::max(most, steps.size());
  }
  if (std::ranges::all_of(fields, dated)) {
    keepSharedDates(fields, timeline.steps);
  } else if (std::ranges::any_of(timeline.steps, [&](const StoredSteps& it) { return it.size() != most; })) {
    const Field& undated = **std::ranges::find_if_not(fields, dated);
    throw Error(
        "{} in {} has no dates, and the variables differ in their number of steps, so they have no dates "
        "in common.",
        undated.name, undated.parts[0].file);
  }
  if (!dated(fields[0])) return timeline;

  timeline.dates = datesOfSteps(timeline.steps[0]);
  if (timeline.dates.size() < most) {
    notes.push_back(
        fmt::format("The variables differ in their dates; the {} that they share are used, from {}.",
                    timeline.dates.size(), spanOfSteps(timeline.steps[0])));
  }
  const auto skips = [](Date a, Date b) { return monthNumber(b) != monthNumber(a) + 1; };
  timeline.monthly = std::ranges::adjacent_find(timeline.dates, skips) == timeline.dates.end();
  return timeline;
}

void refuseRepeat(const Field& field, const StoredStep& first, const StoredStep& second,
                  const std::string& when) {
  throw Error(
      "Time repeats in {}: {} has {} twice, and the two differ. Remove the repeat, or choose dates that "
      "leave "
      "it out.",
      filesOfSteps(first, second), field.name, when);
}

std::vector<std::string> dateNames(std::span<const Date> dates) {
  const DateRounding rounding = coarsestRounding(dates);
  std::vector<std::string> names;
  for (const Date date : dates) {
    names.push_back(rounding == monthOfDate ? monthText(date) : dayText(date));
    if (rounding == wholeDate)
      names.back() += fmt::format(" {:02}:{:02}", date.second / 3600, date.second / 60 % 60);
  }
  return names;
}

}  // namespace escm::io

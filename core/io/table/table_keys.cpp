#include "core/io/table/table_keys.h"

#include <algorithm>
#include <cstring>
#include <map>
#include <unordered_map>

#include "core/io/table/cell_text.h"

namespace escm::io {
namespace {

/// The first two rows that have the same point and time.
std::optional<std::pair<int, int>> repeatedRows(const Numbering& points, const Numbering& times) {
  std::vector<std::pair<std::int64_t, int>> slots;
  slots.reserve(points.ofRow.size());
  for (int row = 0; row < std::ssize(points.ofRow); ++row) {
    slots.emplace_back(times.ofRow[row] * std::ssize(points.names) + points.ofRow[row], row);
  }
  std::ranges::stable_sort(slots);
  const auto repeat = std::ranges::adjacent_find(slots, {}, &std::pair<std::int64_t, int>::first);
  return repeat == slots.end() ? std::nullopt : std::optional(std::pair(repeat[0].second, repeat[1].second));
}

void nameByCell(Numbering& numbering, const TextTable& table, int column) {
  for (std::size_t number = 0; number < numbering.names.size(); ++number)
    numbering.names[number] = table.cell(numbering.firstRow[number], column);
}

}  // namespace

Numbering numberRows(int rowCount, const std::function<std::string(int)>& keyOf) {
  Numbering numbering;
  numbering.ofRow.reserve(rowCount);
  std::unordered_map<std::string, int> numbers;
  for (int row = 0; row < rowCount; ++row) {
    const auto [entry, added] = numbers.try_emplace(keyOf(row), static_cast<int>(numbers.size()));
    numbering.ofRow.push_back(entry->second);
    if (!added) continue;
    numbering.names.push_back(entry->first);
    numbering.firstRow.push_back(row);
  }
  return numbering;
}

Numbering numberPoints(const TextTable& table, const TableLayout& layout, const Numbering& times) {
  const auto identity = [&](int row) {
    const std::string_view cell = table.cell(row, layout.identity);
    if (cell.empty())
      throw Error("{} has no identity in column {}.", table.place(row),
                  quotedCell(table.names()[layout.identity]));
    return std::string(cell);
  };
  // "Oslo" and "OSLO" are one point, unless the table shows that letter case tells its points apart.
  Numbering points = numberRows(table.rowCount(), [&](int row) { return foldedText(identity(row)); });
  auto repeat = repeatedRows(points, times);
  if (repeat && identity(repeat->first) != identity(repeat->second)) {
    points = numberRows(table.rowCount(), identity);
    repeat = repeatedRows(points, times);
  }
  if (repeat && layout.time.empty()) {
    throw table.cellError(repeat->second, layout.identity,
                          "is repeated, and no column is named as a time. Give --time-column.");
  }
  if (repeat) {
    throw table.cellError(repeat->second, layout.identity,
                          fmt::format("already has a row for {}, at {}.",
                                      times.names[times.ofRow[repeat->first]], table.place(repeat->first)));
  }
  if (times.names.size() > 1 && std::ssize(points.names) == table.rowCount()) {
    throw Error(AtFault{"id-column"},
                "{}: every row has its own {}, so no point lasts through time. Give --id-column.",
                table.source(), quotedCell(table.names()[layout.identity]));
  }
  nameByCell(points, table, layout.identity);
  return points;
}

Numbering numberClasses(const TextTable& table, int column, DecimalMark mark) {
  const Numbering spellings =
      numberRows(table.rowCount(), [&](int row) { return std::string(table.cell(row, column)); });
  const auto naturally = [](const std::string& a, const std::string& b) {
    return strverscmp(a.c_str(), b.c_str()) < 0;
  };
  std::map<std::string, std::vector<int>, decltype(naturally)> groups;
  for (int spelling = 0; spelling < std::ssize(spellings.names); ++spelling) {
    const std::string& text = spellings.names[spelling];
    if (isMissingCell(text)) continue;
    std::string key = foldedText(text);
    if (key.ends_with('.')) key.pop_back();
    if (const auto number = cellNumber(text, mark)) key = fmt::format("{}", *number);
    groups[key].push_back(spelling);
  }
  Numbering classes;
  std::vector<int> classOf(spellings.names.size(), kNoLabel);
  for (const auto& [key, group] : groups) {
    for (const int spelling : group) classOf[spelling] = static_cast<int>(classes.names.size());
    classes.names.push_back(spellings.names[group.front()]);
  }
  for (const int spelling : spellings.ofRow) classes.ofRow.push_back(classOf[spelling]);
  return classes;
}

}  // namespace escm::io

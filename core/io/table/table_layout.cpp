#include "core/io/table/table_layout.h"

#include <fmt/format.h>

#include <algorithm>
#include <cstring>
#include <map>
#include <numeric>
#include <set>

#include "core/base/text.h"
#include "core/io/table/cell_date.h"
#include "core/io/table/cell_text.h"
#include "core/io/table/column_roles.h"
#include "core/kinds/tracks/track_input.h"

namespace escm::io {
namespace {

std::string columnList(const TextTable& table, std::span<const int> columns) {
  constexpr std::size_t kMostListed = 12;
  std::vector<std::string> names;
  for (const int column : columns.first(std::min(columns.size(), kMostListed)))
    names.push_back(quotedCell(table.names()[column]));
  return fmt::format("{}{}", fmt::join(names, ", "), columns.size() > kMostListed ? " and more" : "");
}

std::vector<int> everyColumn(const TextTable& table) {
  std::vector<int> columns(table.names().size());
  std::iota(columns.begin(), columns.end(), 0);
  return columns;
}

/// Those that have been given no role so far.
std::vector<int> unusedColumns(const TextTable& table, const TableLayout& layout) {
  std::vector<int> columns = everyColumn(table);
  std::erase_if(columns, [&](int column) {
    return column == layout.identity || column == layout.label || column == layout.sight ||
           std::ranges::count(layout.time, column) + std::ranges::count(layout.features, column) > 0;
  });
  return columns;
}

Error noSuchColumn(const TextTable& table, std::string_view name, std::string_view flag) {
  return Error("{} has no column {} for {}. It has {}.", table.source(), quotedCell(name), flag,
               columnList(table, everyColumn(table)));
}

std::vector<int> roleColumns(const TextTable& table, Role role, const Selection& selection) {
  std::vector<int> columns = columnsFor(role, table.names(), selection);
  if (const auto& chosen = chosenColumn(role, selection); chosen && columns.empty())
    throw noSuchColumn(table, *chosen, roleFlag(role));
  if (role != Role::Time && columns.size() > 1) {
    throw Error("{}: choose one of {} with {}.", table.source(), columnList(table, columns), roleFlag(role));
  }
  return columns;
}

/// Whether a row holds units, a repeated header, a remark or totals.
bool isRemarkRow(const TextTable& table, const TableLayout& layout, int row) {
  const std::string_view time = layout.time.empty() ? "" : table.cell(row, layout.time.front());
  const std::string_view identity = table.cell(row, layout.identity);
  if (!identity.empty() && time.find_first_of("0123456789") != std::string_view::npos) return false;
  bool numbers = false;
  for (int column = 0; column < std::ssize(table.names()); ++column)
    numbers |= isNumberCell(table.cell(row, column));
  if (!numbers) return !cellMoment(time, DateOrder::Auto);
  return std::ranges::any_of(std::array{identity, time, table.cell(row, 0)}, [](std::string_view cell) {
    return std::ranges::count(split("total|totals|total:|grand total|sum|mean|average", '|'),
                              foldedText(cell)) > 0;
  });
}

void removeRemarkRows(TextTable& table, const TableLayout& layout, std::vector<std::string>& notes) {
  std::vector<std::string> remarks = table.remarks();
  std::vector<int> rows;
  for (int row = 0; row < table.rowCount(); ++row) {
    if (isRemarkRow(table, layout, row)) {
      remarks.push_back(table.place(row));
    } else {
      rows.push_back(row);
    }
  }
  if (rows.empty()) throw Error("{} has no rows of data below its header.", table.source());
  table.keepRows(rows);
  if (remarks.empty()) return;
  notes.push_back(
      fmt::format("{}{} not data, and left out.", remarks.front(),
                  remarks.size() == 1 ? " is" : fmt::format(" and {} more are", remarks.size() - 1)));
}

/// "5 kg" counts too, so that it is refused by name and not passed over as text.
bool isMostlyNumbers(const TextTable& table, int column) {
  constexpr int kEnoughToTell = 200;
  int values = 0;
  int numbers = 0;
  for (int row = 0; row < table.rowCount() && values < kEnoughToTell; ++row) {
    const std::string_view cell = table.cell(row, column);
    if (isMissingCell(cell)) continue;
    ++values;
    const std::string_view word = cell.substr(0, cell.find(' '));
    if (isNumberCell(cell) || (isNumberCell(word) && cell.rfind(' ') == word.size())) ++numbers;
  }
  return 2 * numbers > values;
}

/// The columns of text that have no value twice at one time, and that name the same points at other times.
std::vector<int> identifyingColumns(const TextTable& table, const TableLayout& layout) {
  std::vector<int> columns;
  for (const int column : unusedColumns(table, layout)) {
    if (isMostlyNumbers(table, column)) continue;
    std::set<std::string_view> points;
    std::set<std::vector<std::string_view>> slots;
    bool repeats = false;
    for (int row = 0; row < table.rowCount() && !repeats; ++row) {
      std::vector slot{table.cell(row, column)};
      if (slot.front().empty()) continue;
      points.insert(slot.front());
      for (const int part : layout.time) slot.push_back(table.cell(row, part));
      repeats = !slots.insert(std::move(slot)).second;
    }
    const bool filled = 2 * std::ssize(slots) > table.rowCount();
    if (!repeats && filled && (layout.time.empty() || points.size() < slots.size()))
      columns.push_back(column);
  }
  return columns;
}

int identityColumn(const TextTable& table, const TableLayout& layout, const Selection& selection) {
  std::vector<int> columns = roleColumns(table, Role::Identity, selection);
  if (columns.empty()) columns = identifyingColumns(table, layout);
  // A name and a code for the same points are as good as each other.
  const auto namesSamePoints = [&](int other) {
    std::map<std::string_view, std::string_view> there;
    std::map<std::string_view, std::string_view> back;
    for (int row = 0; row < table.rowCount(); ++row) {
      const std::string_view one = table.cell(row, columns.front());
      const std::string_view two = table.cell(row, other);
      if (there.emplace(one, two).first->second != two || back.emplace(two, one).first->second != one)
        return false;
    }
    return true;
  };
  if (!columns.empty() && std::all_of(columns.begin() + 1, columns.end(), namesSamePoints))
    return columns.front();
  throw Error(AtFault{"id-column"},
              "{}: which of {} says which point a row is about? Name it id, or give --id-column{}.",
              table.source(), columnList(table, columns.empty() ? everyColumn(table) : columns),
              layout.time.empty() ? " and --time-column" : "");
}

std::vector<int> featureColumns(const TextTable& table, const TableLayout& layout,
                                const Selection& selection) {
  std::vector<int> features;
  for (const std::string& name : selection.variables) {
    const std::optional<int> column = columnNamed(table.names(), name);
    if (!column) throw noSuchColumn(table, name, "--variables");
    features.push_back(*column);
  }
  if (!features.empty()) return features;

  for (const int column : unusedColumns(table, layout)) {
    if (!namesARole(table.names()[column]) && isMostlyNumbers(table, column)) features.push_back(column);
  }
  if (features.empty())
    throw Error("{} has no column of numbers to cluster by, among {}.", table.source(),
                columnList(table, everyColumn(table)));
  // By name, so that the order of the columns cannot shape a result.
  std::ranges::stable_sort(features, [&](int a, int b) {
    return strverscmp(foldedText(table.names()[a]).c_str(), foldedText(table.names()[b]).c_str()) < 0;
  });
  return features;
}

/// Sets `positions` if the features are x and y by frame, with at most a column that says which are seen.
void findPositions(const TextTable& table, TableLayout& layout) {
  const std::vector<std::string>& names = table.names();
  const bool byFrame = layout.time.size() == 1 && (namesFrames(names[layout.time.front()]) ||
                                                   columnKey(names[layout.identity]).starts_with("track"));
  std::optional<int> sight;
  for (const int column : everyColumn(table)) {
    if (core::sightNamed(names[column])) sight = column;
  }
  std::vector<std::string> keys;
  for (const int column : layout.features) {
    if (column != sight) keys.push_back(columnKey(names[column]));
  }
  // The same ending or beginning, as in x_px and y_px, or pos_x and pos_y.
  const auto isAxis = [](const std::string& key, char axis) {
    return std::ranges::count(split("{}|{}px|pos{}|position{}|{}pos|center{}|centre{}", '|'), key,
                              [&](std::string_view form) { return fmt::format(fmt::runtime(form), axis); }) >
           0;
  };
  layout.positions = byFrame && keys.size() == 2 && isAxis(keys[0], 'x') && isAxis(keys[1], 'y');
  if (!layout.positions || !sight) return;
  layout.sight = sight;
  std::erase(layout.features, *sight);
}

std::string describeRoles(const TextTable& table, const TableLayout& layout) {
  std::string roles = fmt::format("Identity: {}.", columnList(table, {&layout.identity, 1}));
  if (!layout.time.empty()) roles += fmt::format(" Time: {}.", columnList(table, layout.time));
  if (layout.label) roles += fmt::format(" True label: {}.", columnList(table, {&*layout.label, 1}));
  if (layout.sight) roles += fmt::format(" Seen or not: {}.", columnList(table, {&*layout.sight, 1}));
  return roles + fmt::format(" Features: {}.", columnList(table, layout.features));
}

/// The first number that can be read in only one way decides.
DecimalMark decimalMarkOf(const TextTable& table, const TableLayout& layout) {
  std::optional<std::pair<int, int>> doubtful;
  for (int row = 0; row < table.rowCount(); ++row) {
    for (const int column : layout.features) {
      const std::string_view cell = table.cell(row, column);
      if (cell.find_first_of(".,") == std::string_view::npos) continue;
      const bool point = cellNumber(cell, DecimalMark::Point).has_value();
      if (point != cellNumber(cell, DecimalMark::Comma).has_value())
        return point ? DecimalMark::Point : DecimalMark::Comma;
      // Programs that separate by commas write decimal points.
      if (point && !doubtful && (table.separator() != ',' || cell.find(',') != std::string_view::npos))
        doubtful = {row, column};
    }
  }
  if (!doubtful) return DecimalMark::Point;
  throw table.cellError(doubtful->first, doubtful->second,
                        "could have decimals or thousands. Give --decimal point or --decimal comma.");
}

}  // namespace

TableLayout layOut(TextTable& table, const Selection& selection, std::vector<std::string>& notes) {
  TableLayout layout;
  layout.time = roleColumns(table, Role::Time, selection);
  for (const int column : roleColumns(table, Role::Label, selection)) layout.label = column;
  layout.identity = identityColumn(table, layout, selection);
  removeRemarkRows(table, layout, notes);
  layout.features = featureColumns(table, layout, selection);
  if (selection.variables.empty()) findPositions(table, layout);
  notes.insert(notes.begin(), describeRoles(table, layout));
  if (const std::vector<int> unused = unusedColumns(table, layout);
      !unused.empty() && selection.variables.empty())
    notes.push_back(fmt::format("Not used as features: {}.", columnList(table, unused)));
  layout.mark =
      selection.decimalMark == DecimalMark::Auto ? decimalMarkOf(table, layout) : selection.decimalMark;
  return layout;
}

}  // namespace escm::io

#include "core/io/table/table_layout.h"

#include <fmt/format.h>

#include <algorithm>
#include <cstring>
#include <numeric>

#include "core/base/text.h"
#include "core/io/table/cell_date.h"
#include "core/io/table/cell_text.h"
#include "core/io/table/column_roles.h"

namespace escm {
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

std::vector<int> featureColumns(const TextTable& table, const TableLayout& layout, const Selection& selection,
                                std::vector<std::string>& notes) {
  std::vector<int> features;
  for (const std::string& name : selection.variables) {
    const std::optional<int> column = columnNamed(table.names(), name);
    if (!column) throw noSuchColumn(table, name, "--variables");
    features.push_back(*column);
  }
  if (!features.empty()) return features;

  std::vector<int> others;
  for (const int column : everyColumn(table)) {
    if (column == layout.identity || column == layout.label || std::ranges::count(layout.time, column) > 0)
      continue;
    (!namesARole(table.names()[column]) && isMostlyNumbers(table, column) ? features : others)
        .push_back(column);
  }
  if (features.empty())
    throw Error("{} has no column of numbers to cluster by, among {}.", table.source(),
                columnList(table, everyColumn(table)));
  if (!others.empty()) notes.push_back(fmt::format("Not used as features: {}.", columnList(table, others)));
  // By name, so that the order of the columns cannot shape a result.
  std::ranges::stable_sort(features, [&](int a, int b) {
    return strverscmp(foldedText(table.names()[a]).c_str(), foldedText(table.names()[b]).c_str()) < 0;
  });
  return features;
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
  const std::vector<int> identity = roleColumns(table, Role::Identity, selection);
  TableLayout layout;
  layout.time = roleColumns(table, Role::Time, selection);
  if (identity.empty()) {
    throw Error("{}: which of {} says which point a row is about? Name it id, or give --id-column{}.",
                table.source(), columnList(table, everyColumn(table)),
                layout.time.empty() ? " and --time-column" : "");
  }
  layout.identity = identity.front();
  for (const int column : roleColumns(table, Role::Label, selection)) layout.label = column;
  removeRemarkRows(table, layout, notes);
  layout.features = featureColumns(table, layout, selection, notes);
  layout.mark =
      selection.decimalMark == DecimalMark::Auto ? decimalMarkOf(table, layout) : selection.decimalMark;
  return layout;
}

}  // namespace escm

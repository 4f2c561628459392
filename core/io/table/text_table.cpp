#include "core/io/table/text_table.h"

#include <algorithm>
#include <set>

#include "core/base/memory.h"
#include "core/io/table/cell_text.h"
#include "core/io/table/column_roles.h"
#include "core/io/table/csv_reader.h"
#include "core/io/table/text_file.h"

namespace escm::io {
namespace {

constexpr std::size_t kMostColumns = 10'000;
constexpr double kMostTableBytes = 2e9;

/// Rows are ranked by the roles that they name, and then by how many of their cells are words.
std::pair<int, int> likenessToHeader(const std::vector<std::string>& cells, const Selection& selection) {
  const auto words = std::ranges::count_if(
      cells, [](const std::string& cell) { return !cell.empty() && !isNumberCell(cell); });
  if (cells.size() < 2) return {0, 0};
  const auto names = [&](Role role) { return columnsFor(role, cells, selection).empty() ? 0 : 1; };
  return {names(Role::Identity) + names(Role::Time), static_cast<int>(words)};
}

}  // namespace

TableHeader findHeader(std::string_view text, const Selection& selection) {
  constexpr int kLatestHeaderRow = 100;
  const std::string_view start = text.substr(0, kHeaderBytes);
  TableHeader header;
  std::pair best(0, 0);
  for (const char separator : {',', ';', '\t', '|'}) {
    for (CsvReader reader(start, separator); reader.next() && reader.row() <= kLatestHeaderRow;) {
      const std::vector<std::string> cells(reader.cells().begin(), reader.cells().end());
      if (const auto likeness = likenessToHeader(cells, selection); likeness > best) {
        best = likeness;
        header = {separator, reader.row(), cells};
      }
    }
  }
  return header;
}

TextTable::TextTable(std::span<const std::filesystem::path> files, const Selection& selection,
                     const Monitor& monitor)
    : files_(files) {
  double bytes = 0;
  for (const auto& file : files) bytes += static_cast<double>(file_size(file));
  if (bytes > kMostTableBytes) throw Error("{} is past the limit of 2 GB for a table.", source());
  requireMemory(8 * bytes, "Reading " + source(), "Use fewer rows or columns.");

  for (int file = 0; file < std::ssize(files); ++file) {
    const std::string name = files[file];
    const auto [text, encoding] = readTextFile(name, file_size(files[file]));
    if (text.find('\0') < 32)
      throw Error("{} is not text that can be read. In a spreadsheet, save it as CSV UTF-8.", name);
    if (encoding_.empty()) encoding_ = encoding;
    const TableHeader header = findHeader(text, selection);
    if (header.row == 0) throw Error("{} has no header: a row of column names, as in id,time,x,y.", name);
    if (header.names.size() > kMostColumns)
      throw Error("{} is past the limit of {} columns.", name, kMostColumns);
    if (file == 0) separator_ = header.separator;
    std::set<std::string_view> distinct;
    for (const std::string& column : header.names) {
      if (column.empty()) continue;
      if (!distinct.insert(column).second)
        throw Error("{}, row {}: two columns are named {}.", name, header.row, quotedCell(column));
      if (file == 0) names_.push_back(column);
    }
    if (distinct.size() != names_.size()) throw Error("{} and {} have different columns.", source(), name);
    append(file, text, header, monitor);
  }
}

std::vector<int> TextTable::matchColumns(int file, const TableHeader& header) const {
  std::vector<int> columns;
  for (const std::string& name : names_) {
    const std::optional<int> column = columnNamed(header.names, name);
    if (!column)
      throw Error("{} has no column {}, as {} has.", files_[file].string(), quotedCell(name), source());
    columns.push_back(*column);
  }
  return columns;
}

void TextTable::append(int file, std::string_view text, const TableHeader& header, const Monitor& monitor) {
  const std::string name = files_[file];
  const std::vector<int> columns = matchColumns(file, header);
  const auto width = static_cast<std::size_t>(std::ranges::max(columns)) + 1;
  const auto filled = [](std::string_view cell) { return !cell.empty(); };
  CsvReader reader(text, header.separator);
  while (reader.next()) {
    monitor.checkStop();
    const std::span<const std::string_view> cells = reader.cells();
    if (reader.row() <= header.row || cells.empty()) continue;
    const bool comment = cells.front().starts_with("# ") && cells.size() != header.names.size();
    if (comment || (cells.size() == 1 && !reader.unterminated() &&
                    cells.front().find_first_of(",;\t") == std::string_view::npos)) {
      remarks_.push_back(fmt::format("{}, row {}", name, reader.row()));
      continue;
    }
    if (cells.size() < width ||
        std::any_of(cells.begin() + std::ssize(cells.first(std::min(cells.size(), header.names.size()))),
                    cells.end(), filled)) {
      throw Error("{}, row {} has {} cells, and the header in row {} has {}. {}", name, reader.row(),
                  cells.size(), header.row, header.names.size(),
                  cells.size() < width ? "The file may be cut short."
                                       : "A cell that holds the separator needs quotes.");
    }
    places_.push_back({file, reader.row(), starts_.size() - 1});
    for (const int column : columns)
      starts_.push_back(static_cast<std::uint32_t>((text_ += cells[column]).size()));
  }
  if (reader.quoteLeftOpen()) throw Error("{}, row {}: a quote is never closed.", name, reader.row());
}

void TextTable::keepRows(const std::vector<int>& rows) {
  std::vector<Place> kept;
  kept.reserve(rows.size());
  for (const int row : rows) kept.push_back(places_[row]);
  places_ = std::move(kept);
}

std::string TextTable::place(int row) const {
  return fmt::format("{}, row {}", files_[places_[row].file].string(), places_[row].row);
}

Error TextTable::cellError(int row, int column, std::string_view complaint) const {
  return Error("{}: {} in column {} {}", place(row), quotedCell(cell(row, column)),
               quotedCell(names_[column]), complaint);
}

}  // namespace escm::io

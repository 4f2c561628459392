#pragma once

#include <csv.h>

#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace escm::io {

/// Steps through the rows of CSV text, with libcsv.
class CsvReader {
 public:
  CsvReader(std::string_view text, char separator);
  ~CsvReader() { csv_free(&parser_); }
  CsvReader(const CsvReader&) = delete;
  CsvReader& operator=(const CsvReader&) = delete;

  /// Moves to the next row, empty or not; false at the end.
  bool next();
  /// From 1, as a spreadsheet numbers it.
  int row() const { return row_; }
  /// Trimmed; none if all are empty.
  std::span<const std::string_view> cells() const { return cells_; }
  /// Whether the text ended in this row, with no line end.
  bool unterminated() const { return unterminated_; }
  /// After the end: whether row() opened a quote that was never closed.
  bool quoteLeftOpen() const { return !complete_; }

 private:
  void feed(std::string_view bytes);

  csv_parser parser_{};
  std::string_view rest_;
  std::string joined_;
  std::vector<std::size_t> ends_;
  std::vector<std::string_view> cells_;
  int row_ = 0;
  bool complete_ = true;
  bool unterminated_ = false;
};

}  // namespace escm::io

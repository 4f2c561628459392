#pragma once

#include <cstdint>
#include <filesystem>
#include <span>

#include "core/data/monitor.h"

namespace escm::io {

struct TableHeader {
  char separator = ',';
  /// From 1; 0 if no row looks like a header.
  int row = 0;
  std::vector<std::string> names;
};

inline constexpr std::size_t kHeaderBytes = 1 << 19;

/// Finds the separator, and the header below any title, in the first kHeaderBytes of a text.
TableHeader findHeader(std::string_view text, const Selection& selection);

/// The rows below the headers of one or more files, as text, in their named columns.
class TextTable {
 public:
  TextTable(std::span<const std::filesystem::path> files, const Selection& selection, const Monitor& monitor);

  const std::vector<std::string>& names() const { return names_; }
  /// The first file's.
  char separator() const { return separator_; }
  /// Of the first file that was not UTF-8, if any.
  const std::string& encoding() const { return encoding_; }
  int rowCount() const { return static_cast<int>(places_.size()); }
  std::string_view cell(int row, int column) const {
    const std::size_t index = places_[row].firstCell + column;
    return std::string_view(text_).substr(starts_[index], starts_[index + 1] - starts_[index]);
  }
  /// Keeps these rows alone, and numbers them from 0.
  void keepRows(const std::vector<int>& rows);

  /// Where lines of plain text stood among the rows.
  const std::vector<std::string>& remarks() const { return remarks_; }
  /// The first file's name.
  std::string source() const { return files_.front(); }
  /// "data.csv, row 7".
  std::string place(int row) const;
  /// "data.csv, row 7: 'abc' in column 'x' <complaint>".
  Error cellError(int row, int column, std::string_view complaint) const;

 private:
  struct Place {
    int file = 0;
    int row = 0;
    std::size_t firstCell = 0;
  };

  void append(int file, std::string_view text, const TableHeader& header, const Monitor& monitor);
  std::vector<int> matchColumns(int file, const TableHeader& header) const;

  std::span<const std::filesystem::path> files_;
  char separator_ = ',';
  std::string encoding_;
  std::vector<std::string> names_;
  std::vector<std::string> remarks_;
  std::vector<Place> places_;
  std::string text_;
  std::vector<std::uint32_t> starts_{0};
};

}  // namespace escm::io

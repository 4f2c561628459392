#pragma once

#include "core/io/table/table_layout.h"

namespace escm::io {

/// A number for each row of a table, and what each number stands for.
struct Numbering {
  /// kNoLabel for a row that has none.
  std::vector<int> ofRow;
  std::vector<std::string> names;
  /// The first row that has each number; only numberRows gives it.
  std::vector<int> firstRow;
};

/// Numbers the distinct values of keyOf(row) as they appear, and names each by its key.
Numbering numberRows(int rowCount, const std::function<std::string(int row)>& keyOf);

/// Numbers the times in order. Rows outside the selection's months are taken out of the table.
Numbering numberTimes(TextTable& table, const TableLayout& layout, const Selection& selection,
                      std::vector<std::string>& notes);

/// Numbers the points as they appear. Throws Error if one has two rows at one time.
Numbering numberPoints(const TextTable& table, const TableLayout& layout, const Numbering& times);

/// Numbers the true classes in the order of their names.
Numbering numberClasses(const TextTable& table, int column, DecimalMark mark);

}  // namespace escm::io

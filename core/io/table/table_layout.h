#pragma once

#include "core/io/table/text_table.h"

namespace escm {

/// What each column of a table is, and how its numbers are written.
struct TableLayout {
  int identity = 0;
  /// The parts of the time; none if the table is one snapshot.
  std::vector<int> time;
  std::optional<int> label;
  std::vector<int> features;
  DecimalMark mark = DecimalMark::Point;
};

/// Takes what the selection names and recognises the rest. Rows that are not data, such as units or totals,
/// are taken out of the table. Adds a note on whatever it leaves out.
TableLayout layOut(TextTable& table, const Selection& selection, std::vector<std::string>& notes);

}  // namespace escm

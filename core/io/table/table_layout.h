#pragma once

#include "core/io/table/text_table.h"

namespace escm::io {

/// What each column of a table is, and how its numbers are written.
struct TableLayout {
  int identity = -1;
  /// The parts of the time; none if the table is one snapshot.
  std::vector<int> time;
  std::optional<int> label;
  std::vector<int> features;
  /// Whether the features are x and y by frame, and so may be tracks. A column may then say which are seen.
  bool positions = false;
  std::optional<int> sight;
  DecimalMark mark = DecimalMark::Point;
};

/// Takes what the selection names and recognises the rest. Rows that are not data, such as units or totals,
/// are taken out of the table. Adds notes on the roles, and on whatever it leaves out.
TableLayout layOut(TextTable& table, const Selection& selection, std::vector<std::string>& notes);

}  // namespace escm::io

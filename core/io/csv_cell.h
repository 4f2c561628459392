#pragma once

#include <string>
#include <string_view>

namespace escm::io {

/// Text as one CSV cell: quoted where it must be, and with an apostrophe before what a spreadsheet would take
/// for a formula.
std::string csvCell(std::string_view text);

}  // namespace escm::io

#include "core/io/csv_cell.h"

#include <csv.h>

#include "core/base/text.h"

namespace escm::io {

std::string csvCell(std::string_view text) {
  std::string plain = trimmed(text).find_first_of("=+-@") == 0 ? "'" : "";
  plain += text;
  if (plain.find_first_of(",;\"\t\r\n") == std::string::npos) return plain;
  std::string quoted(csv_write(nullptr, 0, plain.data(), plain.size()), '\0');
  csv_write(quoted.data(), quoted.size(), plain.data(), plain.size());
  return quoted;
}

}  // namespace escm::io

#include "core/io/table/csv_reader.h"

#include <algorithm>
#include <new>

#include "core/base/text.h"

namespace escm::io {

CsvReader::CsvReader(std::string_view text, char separator) : rest_(text) {
  constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";
  if (rest_.starts_with(kByteOrderMark)) rest_.remove_prefix(kByteOrderMark.size());
  csv_init(&parser_, CSV_REPALL_NL);
  csv_set_delim(&parser_, separator);
  csv_set_blk_size(&parser_, 1 << 16);
}

void CsvReader::feed(std::string_view bytes) {
  const auto onCell = [](void* cell, std::size_t size, void* self) {
    CsvReader& reader = *static_cast<CsvReader*>(self);
    std::string_view text(static_cast<const char*>(cell), size);
    // Fixed-width exports pad with NULs.
    while (text.ends_with('\0')) text.remove_suffix(1);
    reader.joined_ += trimmed(text);
    reader.ends_.push_back(reader.joined_.size());
  };
  const auto onRow = [](int /*terminator*/, void* self) { static_cast<CsvReader*>(self)->complete_ = true; };
  if (csv_parse(&parser_, bytes.data(), bytes.size(), onCell, onRow, this) != bytes.size())
    throw std::bad_alloc();
}

bool CsvReader::next() {
  if (rest_.empty()) return false;
  ++row_;
  joined_.clear();
  ends_.clear();
  cells_.clear();
  for (complete_ = false; !complete_ && !rest_.empty();) {
    const auto length =
        std::ranges::find_if(rest_, [](char byte) { return byte == '\n' || byte == '\r'; }) - rest_.begin();
    feed(rest_.substr(0, length));
    feed("\n");
    rest_.remove_prefix(length);
    unterminated_ = rest_.empty();
    if (!unterminated_) rest_.remove_prefix(rest_.starts_with("\r\n") ? 2 : 1);
  }
  for (std::size_t cell = 0, start = 0; !joined_.empty() && cell < ends_.size(); start = ends_[cell++]) {
    cells_.push_back(std::string_view(joined_).substr(start, ends_[cell] - start));
  }
  return complete_;
}

}  // namespace escm::io

#include "core/io/table/cell_text.h"

#include <fmt/core.h>
#include <utf8proc.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <cstdlib>
#include <memory>

#include "core/base/text.h"

namespace escm::io {
namespace {

std::optional<double> plainNumber(std::string_view text) {
  double value = 0;
  const auto [end, failure] = std::from_chars(text.begin(), text.end(), value);
  return failure == std::errc() && end == text.end() && std::isfinite(value) ? std::optional(value)
                                                                             : std::nullopt;
}

bool stripAffix(std::string_view& text, std::initializer_list<std::string_view> affixes) {
  for (const std::string_view affix : affixes) {
    if (!text.starts_with(affix) && !text.ends_with(affix)) continue;
    text = trimmed(text.substr(text.starts_with(affix) ? affix.size() : 0, text.size() - affix.size()));
    return true;
  }
  return false;
}

/// Empty unless the digits are in threes, after a first group that does not start with 0.
std::optional<std::string> ungroupedDigits(std::string_view whole, char groupMark) {
  const std::size_t first = whole.find_first_of(std::string{groupMark, ' ', '\''});
  if (first == std::string_view::npos) return std::string(whole);
  if (first == 0 || first > 3 || whole.front() == '0') return std::nullopt;
  std::string digits(whole.substr(0, first));
  for (const std::string_view group : split(whole.substr(first + 1), whole[first])) {
    if (group.size() != 3 || group.find_first_not_of("0123456789") != std::string_view::npos)
      return std::nullopt;
    digits += group;
  }
  return digits;
}

}  // namespace

std::string foldedText(std::string_view text) {
  if (std::ranges::all_of(text, [](unsigned char byte) { return byte < 0x80; }))
    return lowerCase(trimmed(text));
  const std::string terminated(text);
  const std::unique_ptr<utf8proc_uint8_t, void (*)(void*)> folded(
      utf8proc_NFKC_Casefold(reinterpret_cast<const utf8proc_uint8_t*>(terminated.c_str())), std::free);
  return lowerCase(trimmed(folded ? reinterpret_cast<const char*>(folded.get()) : text));
}

bool isMissingCell(std::string_view cell) {
  constexpr std::array<std::string_view, 19> kWords{
      "",   "na", "n/a", "n.a.", "nan", "-nan", "null",     "none",      "missing", "-",
      "--", "?",  ".",   "..",   "inf", "-inf", "infinity", "-infinity", "#n/a"};
  return (cell.starts_with('#') && (cell.ends_with('!') || cell.ends_with('?'))) ||
         std::ranges::count(kWords, foldedText(cell)) > 0;
}

std::optional<double> cellNumber(std::string_view cell, DecimalMark mark) {
  const bool comma = mark == DecimalMark::Comma;
  if (const auto plain = comma ? std::nullopt : plainNumber(cell)) return plain;

  // Folding would make 102 of a power of ten.
  for (const std::string_view superscript : {"¹", "²", "³", "\xE2\x81"}) {
    if (cell.find(superscript) != std::string_view::npos) return std::nullopt;
  }
  const std::string folded = foldedText(cell);
  std::string_view text = folded;
  const bool bracketed = text.starts_with('(') && text.ends_with(')');
  if (bracketed) text = text.substr(1, text.size() - 2);
  bool negative = bracketed || stripAffix(text, {"-", "−"});
  if (!negative && text.starts_with('+')) text.remove_prefix(1);
  const double scale = stripAffix(text, {"%"}) ? 0.01 : 1;
  if (stripAffix(text, {"$", "€", "£", "¥"}) && !negative) negative = stripAffix(text, {"-", "−"});

  const std::size_t point = std::min(text.find(comma ? ',' : '.'), text.size());
  std::optional<std::string> digits = ungroupedDigits(text.substr(0, point), comma ? '.' : ',');
  if (!digits || text.starts_with('-')) return std::nullopt;
  if (point < text.size()) digits->append(".").append(text.substr(point + 1));
  const std::optional<double> value = plainNumber(*digits);
  return value ? std::optional(*value * (negative ? -scale : scale)) : std::nullopt;
}

bool isNumberCell(std::string_view cell) {
  return cellNumber(cell, DecimalMark::Point) || cellNumber(cell, DecimalMark::Comma);
}

std::string quotedCell(std::string_view cell) {
  std::size_t length = std::min<std::size_t>(cell.size(), 40);
  while (length > 0 && length < cell.size() && (cell[length] & 0xC0) == 0x80) --length;
  std::string shown(cell.substr(0, length));
  std::ranges::replace_if(shown, [](unsigned char byte) { return byte < ' '; }, ' ');
  return fmt::format("'{}{}'", shown, length < cell.size() ? "…" : "");
}

}  // namespace escm::io

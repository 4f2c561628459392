#include "core/io/mat/mat_elements.h"

#include <matio.h>

#include <algorithm>
#include <cstring>
#include <fstream>
#include <limits>
#include <memory>

#include "core/base/memory.h"
#include "core/io/inflate.h"

namespace escm::io {
namespace {

constexpr std::size_t kMatTagBytes = 8;

/// Takes tagged parts off the front of an element's contents.
struct MatParts {
  std::string_view rest;
  bool bigEndian = false;
  /// Whether a part claimed more bytes than there were.
  bool overrun = false;

  struct Part {
    std::uint32_t type = 0;
    std::string_view bytes;
  };

  /// 0 past the end.
  std::uint32_t word(std::string_view bytes, std::size_t index) const {
    std::uint32_t value = 0;
    if (4 * index + 4 <= bytes.size()) std::memcpy(&value, &bytes[4 * index], 4);
    return bigEndian ? __builtin_bswap32(value) : value;
  }

  Part next() {
    if (rest.size() < kMatTagBytes) return {0, rest = {}};
    // Up to four bytes are kept in the tag itself, with their number in the upper half of the type.
    const std::uint32_t first = word(rest, 0);
    const bool small = first > 0xFFFF;
    const Part part{first & 0xFFFF,
                    small ? rest.substr(4, first >> 16) : rest.substr(kMatTagBytes, word(rest, 1))};
    // Some writers overstate the length of a nested array, which does no harm.
    overrun |= part.type != MAT_T_MATRIX && part.bytes.size() < (small ? first >> 16 : word(rest, 1));
    rest.remove_prefix(std::min(rest.size(), kMatTagBytes + (small ? 0 : (part.bytes.size() + 7) / 8 * 8)));
    return part;
  }
};

bool isContainerClass(std::uint32_t flags) {
  const std::uint32_t kind = flags & 0xFF;
  return kind == MAT_C_STRUCT || kind == MAT_C_CELL;
}

bool holdsWhatItClaims(MatParts array, int depth) {
  constexpr int kDeepestNesting = 64;
  constexpr std::uint32_t kLongestFieldName = 4096;
  const std::uint32_t flags = array.word(array.next().bytes, 0);
  const std::string_view sizes = array.next().bytes;
  double count = 1;
  for (std::size_t size = 0; size < sizes.size() / 4; ++size) count *= array.word(sizes, size);
  array.next();  // Its name.
  if (const std::uint32_t kind = flags & 0xFF; kind >= MAT_C_DOUBLE && kind <= MAT_C_UINT64) {
    const MatParts::Part numbers = array.next();
    const std::size_t each =
        numbers.type <= MAT_T_UINT64 ? Mat_SizeOf(static_cast<matio_types>(numbers.type)) : 0;
    return !array.overrun && each > 0 &&
           count * static_cast<double>(each) == static_cast<double>(numbers.bytes.size());
  }
  if (!isContainerClass(flags)) return !array.overrun;
  if (depth > kDeepestNesting || count > static_cast<double>(array.rest.size())) return false;
  while (!array.rest.empty()) {
    const MatParts::Part part = array.next();
    // A struct starts with the length of its fields' names.
    if (part.type == MAT_T_INT32 && array.word(part.bytes, 0) > kLongestFieldName) return false;
    if (part.type == MAT_T_MATRIX && !holdsWhatItClaims({part.bytes, array.bigEndian}, depth + 1))
      return false;
  }
  return !array.overrun;
}

/// The array that an element holds, from at most this many of its stored bytes; empty if they are damaged.
std::string matElementContents(const std::filesystem::path& file, const MatElement& element,
                               std::uint32_t most) {
  const std::uint32_t bytes = std::min(most, element.length);
  std::ifstream stream(file, std::ios::binary);
  stream.seekg(static_cast<std::streamoff>(element.offset));
  std::string plain;
  if (!element.compressed) {
    plain.resize(bytes);
    stream.read(plain.data(), bytes);
    return plain;
  }
  const Inflated end = inflate(stream, bytes, Packing::Zlib, [&](std::string_view more) {
    if (plain.size() + more.size() > plain.capacity())
      requireMemory(2.0 * static_cast<double>(plain.size()), "Reading " + file.string(),
                    "Save a part of it.");
    plain += more;
  });
  if (end == Inflated::Damaged || (end == Inflated::CutShort && bytes == element.length)) return {};
  plain.erase(0, kMatTagBytes);
  return plain;
}

}  // namespace

std::optional<std::vector<MatElement>> matElements(const std::filesystem::path& file,
                                                   std::string_view header) {
  constexpr std::size_t kSubsystemWord = 29;
  const bool bigEndian = header.ends_with("MI");
  const std::uint64_t size = file_size(file);
  std::ifstream stream(file, std::ios::binary);
  std::vector<MatElement> elements;
  std::uint64_t end = kMatHeaderBytes;
  for (std::string tag(kMatTagBytes, '\0'); end + kMatTagBytes <= size;) {
    stream.seekg(static_cast<std::streamoff>(end)).read(tag.data(), kMatTagBytes);
    const MatParts parts{tag, bigEndian};
    if (parts.word(tag, 1) == 0) return std::nullopt;
    elements.push_back(
        {end + kMatTagBytes, parts.word(tag, 1), parts.word(tag, 0) == MAT_T_COMPRESSED, bigEndian});
    end = elements.back().offset + elements.back().length;
  }
  if (end != size) return std::nullopt;
  const auto half = [&](bool upper) -> std::uint64_t {
    return MatParts{header, bigEndian}.word(header, kSubsystemWord + (upper == bigEndian ? 0 : 1));
  };
  const std::uint64_t subsystem = half(true) << 32 | half(false);
  elements.erase(std::ranges::find(elements, subsystem + kMatTagBytes, &MatElement::offset), elements.end());
  return elements;
}

bool needsCheckToList(const std::filesystem::path& file, const MatElement& element) {
  constexpr std::uint32_t kEnoughForHeader = 512;
  const std::string start = matElementContents(file, element, kEnoughForHeader);
  MatParts array{start, element.bigEndian};
  const std::uint32_t flags = array.word(array.next().bytes, 0);
  array.next();  // Its sizes.
  array.next();  // Its name.
  return isContainerClass(flags) || array.overrun;
}

bool isSound(const std::filesystem::path& file, const MatElement& element) {
  const std::string contents = matElementContents(file, element, element.length);
  return !contents.empty() && holdsWhatItClaims({contents, element.bigEndian}, 0);
}

}  // namespace escm::io

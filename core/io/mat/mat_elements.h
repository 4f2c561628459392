#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string_view>
#include <vector>

namespace escm::io {

/// matio trusts a version 5 file: it reads past the end of the data, and skips checksums. These find such
/// damage.

/// Where one top-level variable lies.
struct MatElement {
  std::uint64_t offset = 0;
  std::uint32_t length = 0;
  bool compressed = false;
  bool bigEndian = false;
};

inline constexpr std::size_t kMatHeaderBytes = 128;

/// Those before the subsystem data, in which MATLAB keeps the contents of strings, dates and other objects,
/// and which matio cannot list. Empty if the stated lengths do not add up to the size of the file.
std::optional<std::vector<MatElement>> matElements(const std::filesystem::path& file,
                                                   std::string_view header);

/// Whether merely listing it would have matio act on sizes that may be wrong, as with any struct or cell
/// array.
bool needsCheckToList(const std::filesystem::path& file, const MatElement& element);

/// Whether its checksum holds, and its arrays have as many numbers as their sizes say.
bool isSound(const std::filesystem::path& file, const MatElement& element);

}  // namespace escm::io

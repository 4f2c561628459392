#include "core/io/grid/slices.h"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>

#include "core/base/errors.h"
#include "core/base/text.h"

namespace escm::io {
namespace {

/// The name in lower case, and the index; -1 if the text is not NAME=N.
std::pair<std::string, int> parsedSlice(std::string_view slice) {
  const std::size_t sign = slice.rfind('=');
  const std::string_view digits = trimmed(slice.substr(sign + 1));
  int number = 0;
  const char* end = std::from_chars(digits.data(), digits.data() + digits.size(), number).ptr;
  const bool sound = sign != std::string_view::npos && number > 0 && end == digits.data() + digits.size();
  return {lowerCase(trimmed(slice.substr(0, sign))), sound ? number - 1 : -1};
}

Slices parsedSlices(const Selection& selection) {
  Slices slices;
  for (const std::string& slice : selection.slices) {
    const auto [name, index] = parsedSlice(slice);
    if (index < 0)
      throw UsageError(AtFault{"slice"}, "--slice takes NAME=N with N from 1, such as member=2, not \"{}\".",
                       slice);
    if (!slices.emplace(name, index).second)
      throw UsageError(AtFault{"slice"}, "--slice takes one place along {}.", name);
  }
  return slices;
}

}  // namespace

std::string sliceText(const std::string& dimension, int index) {
  return fmt::format("{}={}", dimension, index + 1);
}

int sliceIndex(const Selection& selection, const std::string& dimension) {
  for (const std::string& slice : selection.slices) {
    if (const auto [name, index] = parsedSlice(slice); name == lowerCase(dimension))
      return std::max(index, 0);
  }
  return 0;
}

Slices chooseSlices(std::span<const FieldPart* const> parts, const Selection& selection,
                    std::vector<std::string>& notes) {
  Slices chosen;
  Slices unknown = parsedSlices(selection);
  for (const FieldPart* part : parts) {
    for (const auto& [name, size] : part->extraDimensions) {
      const int index = sliceIndex(selection, name);
      unknown.erase(lowerCase(name));
      if (index >= size) {
        throw Error("There is no {} {} in {}: choose from 1 to {}.", name, index + 1, part->file, size);
      }
      if (size > 1 && chosen.emplace(name, index).second) {
        notes.push_back(
            fmt::format("Read {0} {1} of {2}. Choose another with --slice {0}=N.", name, index + 1, size));
      }
    }
  }
  if (unknown.empty()) return chosen;
  std::vector<std::string> names;
  for (const auto& [name, index] : chosen) names.push_back(name);
  throw Error("The variables in {} cannot be sliced along \"{}\". {}", parts[0]->file, unknown.begin()->first,
              names.empty() ? "They have only places, levels and steps."
                            : fmt::format("Choose from: {}.", fmt::join(names, ", ")));
}

}  // namespace escm::io

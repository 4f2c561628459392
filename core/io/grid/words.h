#pragma once

#include <string>
#include <string_view>

namespace escm::io {

/// Choices are in lower case and separated by spaces.
bool isAmong(std::string_view text, std::string_view choices);

/// In lower case, with a space round every word: "Sea_Water (psu)" is " sea water  psu  ".
std::string spacedWords(std::string_view text);

/// Whether spaced words hold any of the phrases, which are separated by commas.
bool mentions(const std::string& words, std::string_view phrases);

}  // namespace escm::io

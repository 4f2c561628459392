#include "core/io/grid/words.h"

#include <fmt/core.h>

#include <algorithm>

#include "core/base/text.h"

namespace escm::io {

bool isAmong(std::string_view text, std::string_view choices) {
  const std::vector<std::string_view> words = split(choices, ' ');
  return std::ranges::find(words, lowerCase(text)) != words.end();
}

std::string spacedWords(std::string_view text) {
  std::string words = " " + lowerCase(text) + " ";
  std::ranges::replace_if(words, [](char c) { return (c < 'a' || c > 'z') && (c < '0' || c > '9'); }, ' ');
  return words;
}

bool mentions(const std::string& words, std::string_view phrases) {
  return std::ranges::any_of(split(phrases, ','), [&](std::string_view phrase) {
    return words.find(fmt::format(" {} ", phrase)) != std::string::npos;
  });
}

}  // namespace escm::io

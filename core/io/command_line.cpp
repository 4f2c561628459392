#include "core/io/command_line.h"

#include <fmt/format.h>

#include <algorithm>

#include "core/base/text.h"
#include "core/data/option_table.h"
#include "core/io/workspace/saved_work.h"

namespace escm::io {

std::string shellWord(std::string_view word) {
  constexpr std::string_view kPlain = "abcdefghijklmnopqrstuvwxyz0123456789+,-./:=@_";
  if (!word.empty() && lowerCase(word).find_first_not_of(kPlain) == std::string::npos)
    return std::string(word);
  return fmt::format("'{}'", fmt::join(split(word, '\''), R"('\'')"));
}

std::string runCommandLine(const std::vector<std::string>& inputs, const Options& options) {
  std::string line = "escm run";
  for (const std::string& input : inputs)
    line += ' ' + shellWord(input.starts_with('-') ? "./" + input : input);
  for (const auto& [name, value] : changedOptions(options)) {
    line += fmt::format(" --{}{}{}", name, value.starts_with('-') ? '=' : ' ', shellWord(value));
  }
  return line;
}

std::string runCommandLine(const Dataset& dataset, const Options& options) {
  if (!followedThroughVideo(dataset)) return runCommandLine(dataset.inputs, options);
  // Named after its contents, so that it replaces no tracks of the user's.
  const std::string tracks =
      fmt::format("./{}-{:08x}.mat", dataset.name, static_cast<std::uint32_t>(fingerprintOf(dataset)));
  return fmt::format("escm-track {} --out {} && {}", shellWord(dataset.inputs.front()), shellWord(tracks),
                     runCommandLine(std::vector{tracks}, options));
}

}  // namespace escm::io

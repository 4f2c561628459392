#pragma once

#include <functional>
#include <limits>
#include <map>
#include <span>

#include "core/data/options.h"

namespace escm::app {

/// A flag that is not a run option.
struct Flag {
  /// Without its dashes.
  std::string_view name;
  /// What help calls its value, as "FILE"; empty for a switch.
  std::string_view value;
  std::string_view help;
  bool required = false;
  bool repeats = false;
};

struct Arguments {
  std::vector<std::string> inputs;
  Options options;
  /// The values of each Flag that was given.
  std::map<std::string_view, std::vector<std::string>> flags;

  bool has(std::string_view flag) const { return flags.contains(flag); }
  std::optional<std::string> value(std::string_view flag) const;
  std::vector<std::string> values(std::string_view flag) const;
  /// Throws UsageError unless the value is an int, or a finite double, of at least this much.
  template <typename Number>
  std::optional<Number> number(std::string_view flag, Number least) const;
};

/// A program, or one of its subcommands.
struct Command {
  std::string_view name;
  std::string_view summary;
  std::string_view inputName = "INPUT";
  std::string_view inputHelp = "Files, a folder, demo:motion or demo:ocean.";
  int fewestInputs = 1;
  int mostInputs = std::numeric_limits<int>::max();
  /// Whether it takes every option of the option table as a flag.
  bool takesRunOptions = true;
  std::vector<Flag> flags{};
  /// Fails by throwing Error, UsageError or Stopped.
  std::function<void(const Arguments&)> action{};
};

inline constexpr Flag kVersusFlag{"versus", "METHOD", "A second method, to compare with the first."};

/// The whole of a main function: parses the arguments, calls the action of the program or of the chosen
/// subcommand, and reports a failure on standard error. Gives the exit status: 0, 1 for bad input or a failed
/// run, 2 for bad usage, 130 if interrupted.
int runProgram(int argc, const char* const* argv, const Command& program,
               std::span<const Command> subcommands = {});

}  // namespace escm::app

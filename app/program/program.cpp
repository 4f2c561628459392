#include "app/program/program.h"

#include <fmt/format.h>

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>
#include <charconv>
#include <cmath>
#include <csignal>
#include <cstdio>

#include "app/program/address_limit.h"
#include "core/base/errors.h"
#include "core/data/option_table.h"
#include "core/methods/method.h"

namespace escm::app {
namespace {

enum ExitStatus { Done = 0, Failed = 1, BadUsage = 2, Interrupted = 130 };

constexpr std::size_t kHelpIndent = 30;

/// Breaks help into lines that fit beside the flags in 100 columns.
std::string wrappedHelp(std::string text) {
  constexpr std::size_t kWidth = 100 - kHelpIndent;
  for (std::size_t start = 0; text.size() > start + kWidth;) {
    const std::size_t space = text.rfind(' ', start + kWidth);
    if (space == std::string::npos || space < start) break;
    text[space] = '\n';
    start = space + 1;
  }
  return text;
}

std::string valueName(const OptionSpec& option) {
  if (option.type == OptionType::Choice) return fmt::format("{}", fmt::join(option.choices, "|"));
  if (option.type == OptionType::Text)
    return option.choices.empty() ? "VALUE" : fmt::format("{}|FILE", fmt::join(option.choices, "|"));
  return option.choices.empty() ? "N" : fmt::format("N|{}", option.choices.front());
}

void addRunOptions(CLI::App& parser, Options& options) {
  constexpr std::array kGroups{"Data", "Method", "Advanced"};
  for (const OptionSpec& option : optionTable()) {
    const auto set = [&](const CLI::results_t& values) {
      option.set(options, values.front());
      return true;
    };
    const std::string help =
        option.name == "method" ? fmt::format("One of {}.", core::methodNames()) : std::string(option.help);
    parser
        .add_option(fmt::format("--{}", option.name), set,
                    wrappedHelp(fmt::format("{} Default: {}.", help, option.byDefault)))
        ->type_name(valueName(option))
        ->multi_option_policy(CLI::MultiOptionPolicy::TakeLast)
        ->group(kGroups[static_cast<int>(option.group)]);
  }
}

void addCommand(CLI::App& parser, const Command& command, Arguments& arguments) {
  const auto setInputs = [&](const CLI::results_t& values) {
    if (std::ssize(values) > command.mostInputs) {
      throw UsageError("{} takes one {}, not {}.", command.name, command.inputName, values.size());
    }
    arguments.inputs = values;
    return true;
  };
  parser.add_option(std::string(command.inputName), setInputs, wrappedHelp(std::string(command.inputHelp)))
      ->expected(1, -1)
      ->allow_extra_args()
      ->multi_option_policy(CLI::MultiOptionPolicy::TakeAll)
      ->required(command.fewestInputs > 0);
  for (const Flag& flag : command.flags) {
    const auto set = [&](const CLI::results_t& values) {
      arguments.flags[flag.name] = values;
      return true;
    };
    parser.add_option(fmt::format("--{}", flag.name), set, wrappedHelp(std::string(flag.help)))
        ->type_name(std::string(flag.value))
        ->expected(flag.value.empty() ? 0 : 1)
        ->multi_option_policy(flag.repeats ? CLI::MultiOptionPolicy::TakeAll : CLI::MultiOptionPolicy::Throw)
        ->required(flag.required);
  }
  if (command.takesRunOptions) addRunOptions(parser, arguments.options);
}

void parseAndAct(int argc, const char* const* argv, const Command& program,
                 std::span<const Command> subcommands) {
  Arguments arguments;
  CLI::App parser{std::string(program.summary), std::string(program.name)};
  parser.get_formatter()->column_width(kHelpIndent);
  parser.set_version_flag("--version", fmt::format("{} {}", program.name, ESCM_VERSION));
  if (subcommands.empty()) addCommand(parser, program, arguments);
  parser.require_subcommand(0, 1);
  for (const Command& command : subcommands) {
    addCommand(*parser.add_subcommand(std::string(command.name), std::string(command.summary)), command,
               arguments);
  }
  try {
    parser.parse(argc, argv);
  } catch (const CLI::Success& request) {
    parser.exit(request);
    return;
  } catch (const CLI::ParseError& failure) {
    throw UsageError("{}. See {} --help.", failure.what(), program.name);
  }
  for (const auto& method : {arguments.options.method, arguments.value(kVersusFlag.name)}) {
    if (method) core::methodNamed(*method);
  }
  if (subcommands.empty()) return program.action(arguments);
  for (const Command& command : subcommands) {
    if (parser.got_subcommand(std::string(command.name))) return command.action(arguments);
  }
  throw UsageError("Choose a subcommand.\n{}", parser.help());
}

}  // namespace

std::optional<std::string> Arguments::value(std::string_view flag) const {
  return has(flag) ? std::optional(flags.at(flag).back()) : std::nullopt;
}

std::vector<std::string> Arguments::values(std::string_view flag) const {
  return has(flag) ? flags.at(flag) : std::vector<std::string>();
}

template <typename Number>
std::optional<Number> Arguments::number(std::string_view flag, Number least) const {
  if (!has(flag)) return std::nullopt;
  const std::string_view text = flags.at(flag).back();
  Number parsed = 0;
  const auto [end, failure] = std::from_chars(text.begin(), text.end(), parsed);
  if (failure != std::errc() || end != text.end() || parsed < least || !std::isfinite(parsed)) {
    throw UsageError("--{} takes a {}number of at least {}, not '{}'.", flag,
                     std::is_integral_v<Number> ? "whole " : "", least, text);
  }
  return parsed;
}
template std::optional<int> Arguments::number(std::string_view, int) const;
template std::optional<double> Arguments::number(std::string_view, double) const;

int runProgram(int argc, const char* const* argv, const Command& program,
               std::span<const Command> subcommands) {
  // A limit on file size should fail the write, as a full disk does, and not end the process.
  std::signal(SIGXFSZ, SIG_IGN);
  const auto fail = [&](ExitStatus status, std::string_view message) {
    std::fputs(fmt::format("{}: {}\n", program.name, message).c_str(), stderr);
    return status;
  };
  try {
    fitUnderAddressLimit();
    parseAndAct(argc, argv, program, subcommands);
    const bool printed = std::fflush(stdout) == 0 && std::ferror(stdout) == 0;
    return printed ? Done : fail(Failed, "Cannot write to standard output.");
  } catch (const Stopped&) {
    return fail(Interrupted, "Interrupted.");
  } catch (const UsageError& failure) {
    return fail(BadUsage, failure.what());
  } catch (const std::bad_alloc&) {
    return fail(Failed, "Out of memory. Use fewer points, or a smaller region.");
  } catch (const std::exception& failure) {
    return fail(Failed, failure.what());
  }
}

}  // namespace escm::app

#include "core/data/option_table.h"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <cmath>

#include "core/base/errors.h"
#include "core/base/text.h"

namespace escm {
namespace {

template <typename Number>
Number optionNumber(const OptionSpec& option, std::string_view text) {
  if (text.starts_with('+')) text.remove_prefix(1);
  Number value{};
  const auto [end, failure] = std::from_chars(text.begin(), text.end(), value);
  if (failure != std::errc() || end != text.end() || !(value >= option.minimum && value <= option.maximum)) {
    throw UsageError(AtFault{option.name.data()}, "--{} takes {} from {} to {}, not '{}'.", option.name,
                     std::is_integral_v<Number> ? "a whole number" : "a number", option.minimum,
                     option.maximum, text);
  }
  return value;
}

// Each type of field is read from and written as text by one pair of overloads.

void readOption(const OptionSpec& option, std::string_view text, int& value) {
  const bool automatic = !option.choices.empty() && text == option.choices.front();
  value = automatic ? kAutoClusters : optionNumber<int>(option, text);
}
std::string writeOption(const OptionSpec& option, int value) {
  const bool automatic = !option.choices.empty() && value == kAutoClusters;
  return automatic ? std::string(option.choices.front()) : std::to_string(value);
}

void readOption(const OptionSpec& option, std::string_view text, double& value) {
  value = optionNumber<double>(option, text);
}
std::string writeOption(const OptionSpec& /*option*/, double value) {
  return fmt::format("{}", value);
}

void readOption(const OptionSpec& /*option*/, std::string_view text, std::string& value) {
  value = text;
}
std::string writeOption(const OptionSpec& /*option*/, const std::string& value) {
  return value;
}

template <typename Enum, typename = std::enable_if_t<std::is_enum_v<Enum>>>
void readOption(const OptionSpec& option, std::string_view text, Enum& value) {
  const auto choice = std::ranges::find(option.choices, text);
  if (choice == option.choices.end()) {
    throw UsageError(AtFault{option.name.data()}, "--{} takes one of {}, not '{}'.", option.name,
                     fmt::join(option.choices, ", "), text);
  }
  value = static_cast<Enum>(choice - option.choices.begin());
}
template <typename Enum, typename = std::enable_if_t<std::is_enum_v<Enum>>>
std::string writeOption(const OptionSpec& option, Enum value) {
  return std::string(option.choices[static_cast<int>(value)]);
}

void readOption(const OptionSpec& option, std::string_view text, Date& value) {
  const auto [afterYear, yearFailure] = std::from_chars(text.begin(), text.end(), value.year);
  if (yearFailure == std::errc() && afterYear != text.end() && *afterYear == '-') {
    const auto [end, failure] = std::from_chars(afterYear + 1, text.end(), value.month);
    if (failure == std::errc() && end == text.end() && value.month >= 1 && value.month <= 12) return;
  }
  throw UsageError(AtFault{option.name.data()}, "--{} takes a month as YYYY-MM, not '{}'.", option.name,
                   text);
}
std::string writeOption(const OptionSpec& /*option*/, Date value) {
  return fmt::format("{:04}-{:02}", value.year, value.month);
}

/// In a list, a backslash makes the comma or backslash after it part of an item.
template <typename Item>
void readOption(const OptionSpec& option, std::string_view text, std::vector<Item>& values) {
  std::vector<std::string> items(1);
  for (; !text.empty(); text.remove_prefix(1)) {
    const bool escaped = text.starts_with(R"(\,)") || text.starts_with(R"(\\)");
    if (escaped) text.remove_prefix(1);
    if (text.front() == ',' && !escaped) {
      items.emplace_back();
    } else {
      items.back() += text.front();
    }
  }
  for (const std::string& item : items) readOption(option, trimmed(item), values.emplace_back());
}
template <typename Item>
std::string writeOption(const OptionSpec& option, const std::vector<Item>& values) {
  std::vector<std::string> items;
  for (const Item& value : values) {
    std::string& item = items.emplace_back();
    for (const char letter : writeOption(option, value)) {
      if (letter == ',' || letter == '\\') item += '\\';
      item += letter;
    }
  }
  return fmt::format("{}", fmt::join(items, ","));
}

void readOption(const OptionSpec& option, std::string_view text, Interval& value) {
  std::vector<double> ends;
  readOption(option, text, ends);
  if (ends.size() != 2)
    throw UsageError(AtFault{option.name.data()}, "--{} takes two numbers, as --{}=-10,60.", option.name,
                     option.name);
  if (option.name == "lat" && ends[0] > ends[1]) {
    throw UsageError("--lat takes the southern edge first, as --lat={},{}.", ends[1], ends[0]);
  }
  value = {ends[0], ends[1]};
}
std::string writeOption(const OptionSpec& /*option*/, Interval value) {
  return fmt::format("{},{}", value.from, value.to);
}

template <typename Value>
void readOption(const OptionSpec& option, std::string_view text, std::optional<Value>& value) {
  readOption(option, text, value.emplace());
}
template <typename Value>
std::string writeOption(const OptionSpec& option, const std::optional<Value>& value) {
  return value ? writeOption(option, *value) : std::string();
}

template <typename Value>
auto& fieldOf(auto& options, Value Options::* field) {
  return options.*field;
}
template <typename Value>
auto& fieldOf(auto& options, Value Selection::* field) {
  return options.selection.*field;
}

OptionSpec bound(auto field, const OptionSpec& description) {
  OptionSpec option = description;
  option.set = [=](Options& options, std::string_view text) {
    Options parsed;
    if (!trimmed(text).empty()) readOption(description, trimmed(text), fieldOf(parsed, field));
    fieldOf(options, field) = fieldOf(parsed, field);
  };
  option.get = [=](const Options& options) { return writeOption(description, fieldOf(options, field)); };
  return option;
}

/// An option that takes one of some words, or else a number if its description gives a type.
OptionSpec choice(auto field, OptionSpec description, std::vector<std::string_view> words) {
  if (description.type == OptionType::Text) description.type = OptionType::Choice;
  description.choices = std::move(words);
  return bound(field, description);
}

/// A list, a range A:B, or all.
OptionSpec levelOption(const OptionSpec& description) {
  const OptionSpec list = bound(&Selection::levels, description);
  OptionSpec option = list;
  option.set = [list](Options& options, std::string_view text) {
    const std::vector<std::string_view> ends = split(trimmed(text), ':');
    std::optional<Interval> range;
    if (ends.front() == "all") range = kAllLevels;
    if (ends.size() == 2) {
      const double first = std::abs(optionNumber<double>(list, trimmed(ends[0])));
      const double second = std::abs(optionNumber<double>(list, trimmed(ends[1])));
      range = {std::min(first, second), std::max(first, second)};
    }
    list.set(options, range ? "" : text);
    options.selection.levelRange = range;
  };
  option.get = [list](const Options& options) {
    const std::optional<Interval>& range = options.selection.levelRange;
    return !range                ? list.get(options)
           : range == kAllLevels ? "all"
                                 : fmt::format("{}:{}", range->from, range->to);
  };
  return option;
}

/// One of two words, or a file.
OptionSpec classesOption(OptionSpec description) {
  description.choices = {"fixed", "per-window"};
  const OptionSpec rule = bound(&Options::classes, description);
  OptionSpec option = rule;
  option.set = [rule](Options& options, std::string_view text) {
    const bool file = lowerCase(trimmed(text)).ends_with(".nc");
    if (!file && !trimmed(text).empty() && std::ranges::count(rule.choices, trimmed(text)) == 0)
      throw UsageError(AtFault{"classes"}, "--classes takes fixed, per-window or a .nc result, not '{}'.",
                       text);
    rule.set(options, file ? "" : text);
    options.selection.classFile = file ? std::optional<std::string>(trimmed(text)) : std::nullopt;
  };
  option.get = [rule](const Options& options) {
    return options.selection.classFile.value_or(rule.get(options));
  };
  return option;
}

std::vector<OptionSpec> describeOptions() {
  using enum OptionGroup;
  using enum OptionType;
  constexpr std::string_view kPresets = "the preset's";
  return {
      bound(&Selection::variables,
            {"variables", "Variables", "Variables of a grid or feature columns of a table, as A,B.",
             "temperature and salinity, or all there is", Data}),
      bound(&Selection::latitude, {"lat", "Latitude", "Southern and northern edge in degrees, as S,N.",
                                   "the whole file", Data, Text, -90, 90}),
      bound(&Selection::longitude,
            {"lon", "Longitude", "Western and eastern edge in degrees, as W,E; eastward, modulo 360.",
             "the whole file", Data, Text, -720, 720}),
      levelOption({"level", "Level",
                   "Levels in dbar or metres, as A,B, a range A:B, or all. The nearest are used, or a "
                   "model's layers interpolated.",
                   "nearest 1000", Data, Text, -12000, 12000}),
      bound(&Selection::slices,
            {"slice", "Slice", "Which ensemble member or other dimension to read, as NAME=N, from 1.",
             "the first", Data}),
      bound(&Selection::from, {"from", "From", "First month, as YYYY-MM.", "the first", Data}),
      bound(&Selection::to, {"to", "To", "Last month, as YYYY-MM.", "the last", Data}),
      bound(&Selection::months,
            {"months", "Months", "Only these calendar months, as 12,1,2.", "all", Data, Text, 1, 12}),
      bound(&Selection::idColumn,
            {"id-column", "Identity", "The column that says which point a row is about.", "found by name",
             Data}),
      bound(&Selection::timeColumn,
            {"time-column", "Time", "The column of times or dates.", "found by name", Data}),
      bound(
          &Selection::labelColumn,
          {"label-column", "Label", "The column of true classes, used only for scores and the cluster count.",
           "found by name", Data}),
      choice(&Selection::dateOrder,
             {"date-order", "Dates", "How to read a date such as 01/02/2024.", "auto", Data},
             {"auto", "day-first", "month-first"}),
      choice(&Selection::decimalMark,
             {"decimal", "Decimal mark", "How to read a number such as 1,234.", "auto", Data},
             {"auto", "point", "comma"}),
      choice(&Options::structure,
             {"structure", "Structure",
              "Whether clusters are compact groups, or subspaces through the origin.", "auto", Data},
             {"auto", "compact", "subspaces"}),
      choice(
          &Options::find,
          {"find", "Find", "Kinds of water, or regions whose anomalies vary together.", "water-masses", Data},
          {"water-masses", "regions"}),
      classesOption({"classes", "Classes",
                     "One definition of the water masses for the whole record, one for each window, or that "
                     "of a saved .nc result.",
                     "fixed; per-window under the paper preset", Data}),
      bound(&Options::window, {"window", "Window", "F: frames or time steps in a snapshot.",
                               "set by the data", Data, Integer, 1, 1e6}),
      choice(&Options::clusters,
             {"clusters", "Clusters", "n: the number of clusters, or auto to choose it.",
              "the true number, 4 for grids, else auto", Data, Integer, 1, 200},
             {"auto"}),

      bound(&Options::method,
            {"method", "Method", "The clustering method.", "lstm-escm; isasp for images", Method}),
      choice(&Options::preset,
             {"preset", "Preset", "paper is the published features, network and affinity.", "tuned", Method},
             {"tuned", "paper"}),
      choice(
          &Options::mode,
          {"mode", "Mode", "smooth knows all snapshots; online lets nothing later shape a snapshot's labels.",
           "smooth", Method},
          {"smooth", "online"}),
      choice(
          &Options::memory,
          {"memory", "Memory",
           "off gives the network each snapshot by itself, to show what the others are worth.", "on", Method},
          {"on", "off"}),
      choice(&Options::solver,
             {"solver", "Solver",
              "How each point finds the few points that express it; static with bp is SSC.", "aols", Method},
             {"aols", "omp", "bp"}),
      choice(&Options::finish,
             {"finish", "Finish", "How the learned image features are clustered.", "ssc", Method},
             {"ssc", "kmeans"}),

      bound(&Options::aolsL,
            {"aols-l", "AOLS L", "L: points that AOLS picks in each round.", "3", Advanced, Integer, 1, 100}),
      bound(&Options::lambda, {"lambda", "Lambda", "λ: the weight of sparsity; 0 is the plain loss.",
                               kPresets, Advanced, Real, 0, 1e6}),
      bound(&Options::hidden,
            {"hidden", "Hidden size",
             "h: the size of the LSTM's memory. The built-in network for tracks has its own.", kPresets,
             Advanced, Integer, 1, 4096}),
      bound(&Options::epochs,
            {"epochs", "Epochs", "Steps of training; 0 leaves the tuned network as it starts.", kPresets,
             Advanced, Integer, 0, 1e6}),
      bound(&Options::rate,
            {"rate", "Learning rate", "η: the size of Adam's steps.", kPresets, Advanced, Real, 1e-9, 1e3}),
      bound(&Options::subsequence,
            {"subsequence", "Sub-sequence", "S: train on sliding runs of this many snapshots.", kPresets,
             Advanced, Integer, 1, 1e6}),
      bound(&Options::holdout,
            {"holdout", "Hold out", "Train without this many last snapshots, then only step forward.", "0",
             Advanced, Integer, 0, 1e6}),
      bound(&Options::model,
            {"model", "Model", "A trained network to apply instead of training one.", "none", Advanced}),
      bound(&Options::seed, {"seed", "Seed", "The same seed gives the same labels at any thread count.", "0",
                             Advanced, Integer, 0, 2147483647}),
      bound(&Options::threads,
            {"threads", "Threads", "The most threads to use.", "all cores", Advanced, Integer, 1, 4096}),
  };
}

}  // namespace

std::span<const OptionSpec> optionTable() {
  static const std::vector<OptionSpec> kTable = describeOptions();
  return kTable;
}

const OptionSpec& optionNamed(std::string_view name) {
  const auto option = std::ranges::find(optionTable(), name, &OptionSpec::name);
  if (option == optionTable().end()) throw UsageError("There is no option named '{}'.", name);
  return *option;
}

bool isListed(const OptionSpec& option, std::string_view names) {
  return std::ranges::count(split(names, ' '), option.name) > 0;
}

std::vector<std::pair<std::string, std::string>> changedOptions(const Options& options) {
  std::vector<std::pair<std::string, std::string>> changed;
  for (const OptionSpec& option : optionTable()) {
    if (std::string text = option.get(options); text != option.get({})) {
      changed.emplace_back(option.name, std::move(text));
    }
  }
  return changed;
}

}  // namespace escm

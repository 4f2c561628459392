#pragma once

#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "core/data/options.h"

namespace escm {

enum class OptionGroup {
  Data,      ///< What is read and how it is cut into snapshots; shared by methods that are compared.
  Method,    ///< The main choices of one method.
  Advanced,  ///< Settings of one method that few users change.
};

enum class OptionType { Integer, Real, Choice, Text };

/// The one description of an option. Flags, forms, tooltips and saved files are all made from it.
struct OptionSpec {
  /// The flag without its dashes, and the key in saved files.
  std::string_view name;
  std::string_view title;
  /// A sentence or two, with the paper's symbol where it has one.
  std::string_view help;
  /// What applies when the option is not given, in words.
  std::string_view byDefault;
  OptionGroup group = OptionGroup::Method;

  OptionType type = OptionType::Text;
  double minimum = 0;
  double maximum = 0;
  std::vector<std::string_view> choices{};
  /// Sets the option from text; empty text restores the default. Throws UsageError.
  std::function<void(Options&, std::string_view)> set{};
  /// Text that set accepts; empty if the option is unset.
  std::function<std::string(const Options&)> get{};
};

std::span<const OptionSpec> optionTable();

/// Throws UsageError for an unknown name.
const OptionSpec& optionNamed(std::string_view name);

/// Whether the option is among some names that spaces part.
bool isListed(const OptionSpec& option, std::string_view names);

/// Name and text of every option that differs from its default, in the table's order.
std::vector<std::pair<std::string, std::string>> changedOptions(const Options& options);

}  // namespace escm

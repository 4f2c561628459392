#pragma once

#include <fmt/core.h>

#include <stdexcept>

namespace escm {

/// The name of the option that has to change.
struct AtFault {
  const char* option;
};

/// A failure whose message is written for the user: the file at fault, the cause, what to do next.
class Error : public std::runtime_error {
 public:
  template <typename... Args>
  explicit Error(fmt::format_string<Args...> message, Args&&... args)
      : std::runtime_error(fmt::format(message, std::forward<Args>(args)...)) {}
  template <typename... Args>
  Error(AtFault fault, fmt::format_string<Args...> message, Args&&... args)
      : Error(message, std::forward<Args>(args)...) {
    option_ = fault.option;
  }

  /// The option at fault; empty if no option would help.
  const char* option() const { return option_; }

 private:
  const char* option_ = "";
};

/// An option that is wrong whatever the data.
class UsageError : public Error {
 public:
  using Error::Error;
};

/// Unwinds a job that was asked to stop.
class Stopped : public std::exception {
 public:
  const char* what() const noexcept override { return "Stopped"; }
};

}  // namespace escm

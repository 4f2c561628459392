#pragma once

#include <mutex>
#include <thread>

#include "core/base/stopwatch.h"
#include "core/data/monitor.h"

namespace escm {

/// The terminal during one command. While it lives, Ctrl-C stops the work that was given its monitor, and
/// progress shows on standard error if that is a terminal.
class Console {
 public:
  Console();
  ~Console();

  const Monitor& monitor() const { return monitor_; }
  /// A result, as it is, on standard output.
  void print(std::string_view text);
  /// A line on standard error.
  void note(std::string_view sentence);

 private:
  void show(const Progress& progress);
  void write(std::FILE* stream, std::string_view text);

  std::stop_source interruption_;
  Monitor monitor_;
  std::mutex mutex_;
  Stopwatch sinceShown_;
  bool progressShown_ = false;
  std::jthread watcher_;
};

}  // namespace escm

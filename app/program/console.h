#pragma once

#include <mutex>
#include <semaphore>
#include <thread>

#include "core/base/atomic_file.h"
#include "core/base/stopwatch.h"
#include "core/data/monitor.h"

namespace escm::app {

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
  /// The command's last step. The files that `write` saves appear when it ends; after Ctrl-C none does.
  void save(const std::function<void()>& write);

 private:
  void watch();
  void show(const Progress& progress);
  void write(std::FILE* stream, std::string_view text);

  std::stop_source interruption_;
  Monitor monitor_;
  std::mutex mutex_;
  Stopwatch sinceShown_;
  bool progressShown_ = false;
  std::mutex savingMutex_;
  PendingFiles* saving_ = nullptr;
  bool saved_ = false;
  std::binary_semaphore ended_{0};
  std::jthread watcher_;
};

}  // namespace escm::app

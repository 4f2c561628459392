#pragma once

#include <QObject>
#include <deque>
#include <functional>
#include <string>

#include "ui/model/session.h"

namespace escm::ui {

/// Writes files off the UI thread, one after another, and tells the user how each ended. It never writes over
/// an input.
class Writer {
 public:
  explicit Writer(Session& session) : session_(session), job_(session.activity()) {}

  /// `write` owns its input. `written` is called, and destroyed, on the UI thread.
  void write(std::string file, std::function<void(const Monitor&)> write, std::function<void()> written = {});
  bool busy() const { return !queue_.empty(); }
  /// Calls back once, when every file has been written; never if one fails or is stopped.
  void whenDone(std::function<void()> done) { done_ = std::move(done); }

 private:
  struct Order {
    std::string file;
    std::function<void(const Monitor&)> write;
    std::function<void()> written;
  };

  void startNext();
  void finish(const Outcome<bool>& outcome);

  Session& session_;
  TrackedJob job_;
  std::deque<Order> queue_;
  std::function<void()> done_;
};

}  // namespace escm::ui

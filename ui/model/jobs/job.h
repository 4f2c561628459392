#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <type_traits>

#include "core/data/monitor.h"

namespace escm {

/// How work ended: with a value, with an error, or with neither because it was stopped.
template <typename Value>
struct Outcome {
  std::optional<Value> value;
  /// Written for the user.
  std::string error;

  bool stopped() const { return !value && error.empty(); }
};

/// Runs one piece of work at a time on a thread of its own. Every method and callback belongs to the thread
/// that made the Job, which needs an event loop.
///
///   job_.start([dataset = workspace().dataset()](const Monitor& monitor) { return census(*dataset); },
///              [this](Outcome<Census> outcome) { if (outcome.value) draw(*outcome.value); });
///
/// The work must own its input, as it may outlive the Job.
class Job {
 public:
  Job();
  /// Asks the work to stop, and neither waits for it nor calls back.
  ~Job();
  Job(const Job&) = delete;
  Job& operator=(const Job&) = delete;

  /// Stops earlier work, so a late result never replaces a newer one. `end` is called exactly once.
  template <typename Work, typename End>
  void start(Work work, End end) {
    using Value = std::invoke_result_t<Work, const Monitor&>;
    auto value = std::make_shared<std::optional<Value>>();
    launch([value, work = std::move(work)](const Monitor& monitor) mutable { *value = work(monitor); },
           [value, end = std::move(end)](bool done, std::string error) mutable {
             end(Outcome<Value>{done ? std::move(*value) : std::nullopt, std::move(error)});
           });
  }

  /// Ends the work as stopped before returning; its thread winds down unwatched.
  void stop();
  bool running() const { return flight_ != nullptr; }

  /// What the work tells its Monitor, brought to this thread. Progress and previews that were overtaken on
  /// the way are skipped. Set these before start.
  std::function<void(const Progress&)> onProgress;
  std::function<void(int epoch, LossTerms)> onEpoch;
  std::function<void(Result)> onPreview;

  /// Blocks until the threads of all jobs have ended. Call it before the program exits.
  static void waitForAll();

 private:
  class Flight;
  using Ending = std::function<void(bool done, std::string error)>;

  void launch(std::function<void(const Monitor&)> work, Ending end);
  void finish(bool done, std::string error);

  std::shared_ptr<Flight> flight_;
  Ending end_;
};

}  // namespace escm

#pragma once

#include <QTimer>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <type_traits>

#include "core/data/monitor.h"

namespace escm::ui {

/// For the user.
struct Failure {
  std::string message;
  /// The option at fault, if there is one.
  std::string option{};
};

/// What the exception that is being handled means. The message is empty for Stopped.
Failure currentFailure();

/// How work ended: with a value, with an error, or with neither because it was stopped.
template <typename Value>
struct Outcome {
  std::optional<Value> value;
  /// Written for the user.
  std::string error;
  /// The option at fault, if there is one.
  std::string option{};

  bool stopped() const { return !value && error.empty(); }
};

class JobLink;

/// Runs one piece of work at a time on a thread of its own. Every method and callback belongs to the
/// application's thread.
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
           [value, end = std::move(end)](bool done, Failure failure) mutable {
             end(Outcome<Value>{done ? std::move(*value) : std::nullopt, std::move(failure.message),
                                std::move(failure.option)});
           });
  }

  /// Ends the work as stopped before returning; its thread winds down unwatched.
  void stop();
  bool running() const { return link_ != nullptr; }

  /// What the work tells its Monitor, brought to this thread. Progress and previews that were overtaken on
  /// the way are skipped. Set these before start.
  std::function<void(const Progress&)> onProgress;
  std::function<void(int epoch, LossTerms)> onEpoch;
  std::function<void(Result)> onPreview;

  /// Blocks until the threads of all jobs have ended. Call it before the program exits.
  static void waitForAll();

 private:
  using Ending = std::function<void(bool done, Failure failure)>;

  void launch(std::function<void(const Monitor&)> work, Ending end);
  void deliver();
  void finish(bool done, Failure failure);

  std::shared_ptr<JobLink> link_;
  Ending end_;
  /// Lets updates pile up for a moment, so that drawing progress takes little from the work.
  QTimer pause_;
};

}  // namespace escm::ui

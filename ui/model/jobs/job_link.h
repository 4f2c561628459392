#pragma once

#include <QObject>
#include <mutex>
#include <stop_token>
#include <utility>
#include <vector>

#include "ui/model/jobs/job.h"

namespace escm::ui {

/// What one piece of work has to tell its Job. Both own it, since either may end first.
class JobLink : public QObject {
  Q_OBJECT

 public:
  struct Updates {
    std::optional<Progress> progress;
    std::vector<std::pair<int, LossTerms>> epochs;
    std::optional<Result> preview;
    bool ended = false;
    bool done = false;
    Failure failure;
  };

  /// Runs the work on the calling thread.
  void run(const std::function<void(const Monitor&)>& work, bool previews);
  void requestStop() { stop_.request_stop(); }
  /// Empty if nothing has happened since the last call.
  std::optional<Updates> take();

 Q_SIGNALS:
  /// From any thread, and once until the next take().
  void updated();

 private:
  void post(const std::function<void(Updates&)>& write);

  std::stop_source stop_;
  std::mutex mutex_;
  std::optional<Updates> updates_;
};

}  // namespace escm::ui

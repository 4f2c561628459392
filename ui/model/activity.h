#pragma once

#include <QObject>
#include <string>
#include <vector>

#include "ui/model/jobs/job.h"

namespace escm::ui {

class TrackedJob;

/// The work that the status bar shows and that Stop ends.
class Activity : public QObject {
  Q_OBJECT

 public:
  /// Oldest first.
  const std::vector<TrackedJob*>& running() const { return running_; }
  bool busy() const { return !running_.empty(); }
  void stopAll();

 Q_SIGNALS:
  /// Work has started, progressed or ended.
  void changed();

 private:
  friend class TrackedJob;
  std::vector<TrackedJob*> running_;
};

/// A Job that is listed in an Activity while it runs.
class TrackedJob : private Job {
 public:
  explicit TrackedJob(Activity& activity);
  ~TrackedJob();

  template <typename Work, typename End>
  void start(std::string title, Work work, End end) {
    Job::start(std::move(work), [this, end = std::move(end)](auto&& outcome) mutable {
      std::erase(activity_.running_, this);
      end(std::forward<decltype(outcome)>(outcome));
      Q_EMIT activity_.changed();
    });
    enlist(std::move(title));
  }

  /// What the work is about: a method, or a file.
  const std::string& title() const { return title_; }
  const Progress& progress() const { return progress_; }

  using Job::onEpoch;
  using Job::onPreview;
  using Job::running;
  using Job::stop;

 private:
  void enlist(std::string title);

  Activity& activity_;
  std::string title_;
  Progress progress_;
};

}  // namespace escm::ui

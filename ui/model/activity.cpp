#include "ui/model/activity.h"

namespace escm::ui {

void Activity::stopAll() {
  while (busy()) running_.back()->stop();
}

TrackedJob::TrackedJob(Activity& activity) : activity_(activity) {
  onProgress = [this](const Progress& progress) {
    progress_ = progress;
    Q_EMIT activity_.changed();
  };
}

TrackedJob::~TrackedJob() {
  if (std::erase(activity_.running_, this) > 0) Q_EMIT activity_.changed();
}

void TrackedJob::enlist(std::string title) {
  title_ = std::move(title);
  progress_ = {};
  activity_.running_.push_back(this);
  Q_EMIT activity_.changed();
}

}  // namespace escm::ui

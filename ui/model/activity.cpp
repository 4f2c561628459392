#include "ui/model/activity.h"

namespace escm {

void Activity::stopAll() {
  while (busy()) running_.back()->stop();
}

TrackedJob::TrackedJob(Activity& activity) : activity_(activity) {
  onProgress = [this](const Progress& progress) {
    progress_ = progress;
    activity_.notify(Change::Activity);
  };
}

TrackedJob::~TrackedJob() {
  if (std::erase(activity_.running_, this) > 0) activity_.notify(Change::Activity);
}

void TrackedJob::enlist(std::string title) {
  title_ = std::move(title);
  progress_ = {};
  activity_.running_.push_back(this);
  activity_.notify(Change::Activity);
}

}  // namespace escm

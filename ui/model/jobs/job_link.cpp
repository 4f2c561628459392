#include "ui/model/jobs/job_link.h"

namespace escm::ui {

void JobLink::run(const std::function<void(const Monitor&)>& work, bool previews) {
  Monitor monitor{.stop = stop_.get_token()};
  monitor.onProgress = [this](const Progress& now) {
    post([&](Updates& updates) { updates.progress = now; });
  };
  monitor.onEpoch = [this](int epoch, LossTerms terms) {
    post([&](Updates& updates) { updates.epochs.emplace_back(epoch, terms); });
  };
  if (previews)
    monitor.onPreview = [this](Result now) {
      post([&](Updates& updates) { updates.preview = std::move(now); });
    };
  try {
    work(monitor);
    post([](Updates& updates) { updates.ended = updates.done = true; });
  } catch (const std::exception&) {
    post([](Updates& updates) {
      updates.ended = true;
      updates.failure = currentFailure();
    });
  }
}

std::optional<JobLink::Updates> JobLink::take() {
  const std::scoped_lock lock(mutex_);
  return std::exchange(updates_, std::nullopt);
}

void JobLink::post(const std::function<void(Updates&)>& write) {
  const std::scoped_lock lock(mutex_);
  const bool first = !updates_;
  if (first) updates_ = Updates();
  write(*updates_);
  if (first) Q_EMIT updated();
}

}  // namespace escm::ui

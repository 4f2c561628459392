#pragma once

#include <algorithm>
#include <deque>
#include <functional>
#include <memory>
#include <optional>
#include <string>

#include "ui/model/jobs/job.h"

namespace escm::ui {

/// Values that a view needs and that take too long for the UI thread. Work in flight is finished rather than
/// restarted, so that playback and training, which keep changing the key, still let pictures through.
template <typename Key, typename Value>
class Prepared {
 public:
  /// `ready` should make the view ask again.
  explicit Prepared(std::function<void()> ready) : ready_(std::move(ready)) {}

  /// Null until the work for this key is done, or if it failed. The work must own its input.
  template <typename Work>
  std::shared_ptr<const Value> get(const Key& key, Work work) {
    if (const auto known = std::ranges::find(recent_, key, &Entry::key); known != recent_.end()) {
      std::rotate(recent_.begin(), known, known + 1);
      return recent_.front().value;
    }
    if (job_.running() || failed_ == key) return nullptr;
    forgetFailure();
    job_.start(std::move(work), [this, key](Outcome<Value> outcome) {
      if (outcome.stopped()) return;
      if (outcome.value) {
        recent_.push_front({key, std::make_shared<const Value>(std::move(*outcome.value))});
        if (recent_.size() > capacity_) recent_.pop_back();
      } else {
        failed_ = key;
        error_ = std::move(outcome.error);
      }
      ready_();
    });
    return nullptr;
  }

  /// What was last asked for or finished, to show while the next is on its way; it may be null.
  std::shared_ptr<const Value> latest() const { return recent_.empty() ? nullptr : recent_.front().value; }
  bool busy() const { return job_.running(); }
  /// Empty unless the last work failed.
  const std::string& error() const { return error_; }

  /// Forgets everything, and keeps this many values from now on.
  void reset(std::size_t capacity = 2) {
    job_.stop();
    recent_.clear();
    forgetFailure();
    capacity_ = capacity;
  }

  void onProgress(std::function<void(const Progress&)> report) { job_.onProgress = std::move(report); }

 private:
  struct Entry {
    Key key;
    std::shared_ptr<const Value> value;
  };

  void forgetFailure() {
    failed_.reset();
    error_.clear();
  }

  std::function<void()> ready_;
  std::deque<Entry> recent_;
  std::size_t capacity_ = 2;
  std::optional<Key> failed_;
  std::string error_;
  Job job_;
};

}  // namespace escm::ui

#pragma once

#include <QTimer>
#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include "ui/model/jobs/job.h"

namespace escm::ui {

/// Looks at some inputs every second, off the UI thread. Unlike the kernel's notifications, that also sees
/// changes on a network drive, and files that are replaced.
class InputWatch {
 public:
  /// `changed` is called whenever the inputs that `watched` names are not as at the look before.
  InputWatch(std::function<std::vector<std::string>()> watched, std::function<void()> changed);

 private:
  QTimer timer_;
  Job job_;
  std::uint64_t stamp_ = 0;
};

}  // namespace escm::ui
